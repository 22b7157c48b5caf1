package io.cuckooclock.internal.objects;

import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Finds the members by which a class takes part in its own serialization. */
public final class Hooks {
  private Hooks() {}

  /** Returns whether deserialization may give another object in place of an instance. */
  public static boolean resolves(Class<?> type) {
    return Serializable.class.isAssignableFrom(type) && has(type, "readResolve");
  }

  /** Returns whether serialization writes another object in place of an instance. */
  public static boolean replaces(Class<?> type) {
    return Serializable.class.isAssignableFrom(type) && has(type, "writeReplace");
  }

  /** Returns whether this very class, apart from its superclasses, says what is written. */
  public static boolean writesItself(Class<?> level) {
    for (Method method : level.getDeclaredMethods()) {
      if (method.getName().equals("writeObject") || method.getName().equals("writeReplace")) {
        return true;
      }
    }
    return false;
  }

  static boolean anyIn(Class<?> type) {
    if (!Serializable.class.isAssignableFrom(type)) {
      return false;
    }
    if (resolves(type) || replaces(type)) {
      return true;
    }
    // Serialization ignores the other hooks in a record.
    return !type.isRecord()
        && (Externalizable.class.isAssignableFrom(type)
            || has(type, "writeObject", ObjectOutputStream.class)
            || has(type, "readObject", ObjectInputStream.class)
            || listsItsFields(type));
  }

  private static boolean has(Class<?> type, String name, Class<?>... parameters) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Method method : level.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Arrays.equals(method.getParameterTypes(), parameters)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean listsItsFields(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (field.getName().equals("serialPersistentFields")) {
          return true;
        }
      }
    }
    return false;
  }
}
