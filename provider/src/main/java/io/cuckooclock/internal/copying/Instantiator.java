package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Description;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Makes instances of a plain class without its constructors. For a serializable class it does as
 * deserialization does: the first superclass that is not serializable initializes its own fields,
 * and transient fields stay empty. Any other class starts wholly empty and has every field copied.
 *
 * @param constructor takes no arguments
 * @param serial whether the rules of serialization apply
 */
record Instantiator(Constructor<?> constructor, boolean serial) {

  /** Returns null on a JVM that has no way to do it. */
  static @Nullable Instantiator of(Description description) {
    Class<?> type = description.type();
    Constructor<?> serial = description.isSerializable() ? SerialFactory.constructor(type) : null;
    if (serial != null) {
      return new Instantiator(serial, true);
    }
    return empty(type);
  }

  /** Returns one that ignores the rules of serialization, or null as {@link #of} does. */
  static @Nullable Instantiator empty(Class<?> type) {
    Constructor<?> empty = SerialFactory.constructor(type, Object.class.getConstructors()[0]);
    return empty == null ? null : new Instantiator(empty, false);
  }

  Object next() {
    try {
      return constructor.newInstance(TypeCopier.NO_PARTS);
    } catch (ReflectiveOperationException e) {
      throw CopyErrors.unchecked(e);
    }
  }

  /** Returns whether serialization would carry the field. */
  static boolean isSerial(Field field) {
    return !Modifier.isTransient(field.getModifiers())
        && Serializable.class.isAssignableFrom(field.getDeclaringClass());
  }

  /** Returns whether a new instance gets this field from the original. */
  boolean needs(Field field) {
    return !serial || isSerial(field);
  }
}
