package io.cuckooclock.internal.objects;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * What reflection and the rules say about one class.
 *
 * @param type the class
 * @param treatment what the walks do with its instances
 * @param instanceSize the bytes of an instance, without what it refers to
 * @param fields the instance fields that may be read, a superclass's first; all are accessible
 * @param references those of the fields that can refer to something that the instance owns
 * @param closedBase the class itself or its nearest superclass with state that may not be read
 * @param hidesReferences whether some of that state is references
 * @param hasHooks whether it is serializable and takes part in its own serialization
 * @param contentMethod shows the contents of an unmodifiable class that is no collection or map
 * @param constants what its static fields hold
 * @param interned whether a rule says so, or a round trip has given back the very instance
 */
public record Description(
    Class<?> type,
    Treatment treatment,
    long instanceSize,
    List<Field> fields,
    List<Field> references,
    @Nullable Class<?> closedBase,
    boolean hidesReferences,
    boolean hasHooks,
    @Nullable Method contentMethod,
    Constants constants,
    AtomicBoolean interned) {

  /** Describes a class whose fields are not looked at. */
  static Description unread(Class<?> type, Treatment treatment, long size, boolean closed) {
    return new Description(
        type,
        treatment,
        size,
        List.of(),
        List.of(),
        closed ? type : null,
        closed,
        false,
        null,
        Constants.NONE,
        new AtomicBoolean());
  }

  /** Returns whether the class has no fields and a {@code readResolve}. */
  public boolean isSentinel() {
    return treatment == Treatment.SHARED && hasHooks;
  }

  /** Returns whether the class is that of a lambda. */
  public boolean isLambda() {
    return type.isHidden() && type.isSynthetic();
  }

  /** Returns whether the class is {@link Serializable}. */
  public boolean isSerializable() {
    return Serializable.class.isAssignableFrom(type);
  }

  /** Returns the first of the {@link #fields} that has this name, if any. */
  public @Nullable Field field(String name) {
    for (Field field : fields) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    return null;
  }

  /** Returns the value of one of the {@link #fields} of an instance. */
  public static @Nullable Object read(Field field, Object instance) {
    try {
      return field.get(instance);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(field + " was described as accessible", e);
    }
  }
}
