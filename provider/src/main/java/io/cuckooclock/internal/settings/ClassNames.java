package io.cuckooclock.internal.settings;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.List;
import javax.cache.CacheException;
import javax.cache.configuration.Factory;
import org.jspecify.annotations.Nullable;

/**
 * Reads class names, without initializing a class. A bad name gets an {@link
 * IllegalArgumentException} whose message says how to write it.
 */
final class ClassNames {
  private static final List<Class<?>> PRIMITIVE_ARRAYS =
      List.of(
          boolean[].class,
          byte[].class,
          char[].class,
          short[].class,
          int[].class,
          long[].class,
          float[].class,
          double[].class);

  private ClassNames() {}

  /** Takes the names of Java source too: {@code String}, {@code byte[]}, {@code a.Outer.Inner}. */
  static Class<?> type(String text, ClassLoader loader) {
    if (text.contains("<") || text.endsWith(".class")) {
      throw new IllegalArgumentException(
          "write the name alone, without type arguments or \".class\"");
    }
    for (Class<?> primitives : PRIMITIVE_ARRAYS) {
      if (primitives.getTypeName().equals(text)) {
        return primitives;
      }
    }
    return text.endsWith("[]") && !text.startsWith("[")
        ? named(text.substring(0, text.length() - "[]".length()), loader).arrayType()
        : named(text, loader);
  }

  private static Class<?> named(String text, ClassLoader loader) {
    if (text.length() <= Setting.MAX_KEY_LENGTH) {
      int lastDot = text.lastIndexOf('.');
      String binaryName =
          lastDot < 0
              ? "java.lang." + text
              : text.substring(0, lastDot) + '$' + text.substring(lastDot + 1);
      for (String name : List.of(text, binaryName)) {
        try {
          return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
          // The other spelling may find it.
        } catch (LinkageError e) {
          throw new IllegalArgumentException("it cannot be loaded: " + Text.quote(e.toString()), e);
        }
      }
    }
    throw new IllegalArgumentException(
        "the manager's class loader has no such class; write its full name, such as java.lang.Long");
  }

  static Class<?> implementation(String text, Class<?> contract, ClassLoader loader) {
    Class<?> type = type(text, loader);
    if (!contract.isAssignableFrom(type)) {
      throw new IllegalArgumentException("it must implement " + contract.getName());
    }
    if (!canInstantiate(type)) {
      throw new IllegalArgumentException(
          "it must be a public, concrete class with a public constructor that takes no arguments");
    }
    return type;
  }

  private static boolean canInstantiate(Class<?> type) {
    try {
      return type.getConstructor().canAccess(null) && !Modifier.isAbstract(type.getModifiers());
    } catch (NoSuchMethodException | LinkageError e) {
      return false;
    }
  }

  /** Holds the class itself; the standard's factory would ask the calling thread's loader. */
  record Instances<T>(Class<? extends T> type) implements Factory<T> {
    @Override
    public T create() {
      try {
        return type.getConstructor().newInstance();
      } catch (ReflectiveOperationException e) {
        Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
        throw new CacheException(
            "cannot create a " + type.getName() + ", which the settings name", cause);
      }
    }

    // Comparing configurations calls these, and the generated ones would pin our class loader.
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Instances<?> other && type == other.type;
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }
}
