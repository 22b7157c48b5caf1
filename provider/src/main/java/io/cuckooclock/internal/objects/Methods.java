package io.cuckooclock.internal.objects;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;

/** What a class's methods tell about its instances, without calling one. */
public final class Methods {
  private static final Set<String> COMPARISONS = Set.of("equals", "compareTo", "canEqual");

  private Methods() {}

  /** Returns whether the class has its own version of one of {@code Object}'s public methods. */
  public static boolean overrides(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getMethod(name, parameters).getDeclaringClass() != Object.class;
    } catch (NoSuchMethodException | LinkageError unreadable) {
      return false;
    }
  }

  /** Returns whether a class outside the JDK, below {@code base}, declares one of the methods. */
  public static boolean anyOverridden(Class<?> type, Class<?> base, Set<String> names) {
    for (Class<?> level = type; level != base; level = level.getSuperclass()) {
      if (level.getClassLoader() != null) {
        for (Method method : level.getDeclaredMethods()) {
          if (names.contains(method.getName())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /**
   * Returns whether the class may be a hash table: like {@code get} or {@code contains}, one of its
   * methods answers a question about an object that need not be a plain value.
   */
  public static boolean mayLookUp(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Method method : level.getDeclaredMethods()) {
        if (method.getParameterCount() == 1
            && !Modifier.isStatic(method.getModifiers())
            && !COMPARISONS.contains(method.getName())
            && method.getReturnType() != void.class
            && method.getReturnType() != level
            && !method.getParameterTypes()[0].isPrimitive()
            && method.getParameterTypes()[0] != String.class) {
          return true;
        }
      }
    }
    return false;
  }
}
