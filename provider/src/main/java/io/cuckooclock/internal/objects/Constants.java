package io.cuckooclock.internal.objects;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The constants of one class: what the {@code static final} fields of it and its superclasses hold,
 * if that is deeply immutable, or is compared by identity and has only final fields. The walks ask
 * about an object's own class and about the class that refers to it, and share what either knows.
 *
 * <p>Only a class that has an instance is asked, so reading its fields never starts to initialize
 * it. But its initializer may still be running, and reading would then wait for a thread that may
 * be waiting for this one. Only the threads' stacks tell, so they are searched before the first
 * read, and nothing is remembered until the class is complete.
 */
public final class Constants {
  /** Of a class whose static fields cannot hold an instance or one of its parts. */
  public static final Constants NONE = new Constants(Object.class, List.of());

  private static final Object[] NOTHING = {};

  private final Class<?> type;
  private final List<Field> fields;
  private volatile Object @Nullable [] values;

  private Constants(Class<?> type, List<Field> fields) {
    this.type = type;
    this.fields = fields;
  }

  static Constants of(Class<?> type, List<Field> instanceFields) {
    List<Field> candidates = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      if (Descriptions.isOpen(level)) {
        for (Field field : level.getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())
              && Modifier.isFinal(field.getModifiers())
              && canMatter(field.getType(), type, instanceFields)
              && field.trySetAccessible()) {
            candidates.add(field);
          }
        }
      }
    }
    return candidates.isEmpty() ? NONE : new Constants(type, candidates);
  }

  /** Returns whether this very object is one of the constants. */
  @SuppressWarnings("ReferenceEquality")
  public boolean contains(Object object, Descriptions descriptions) {
    if (this == NONE) {
      return false;
    }
    Object[] known = values;
    for (Object constant : known != null ? known : find(descriptions)) {
      if (constant == object) {
        return true;
      }
    }
    return false;
  }

  private static boolean canMatter(Class<?> declared, Class<?> type, List<Field> instanceFields) {
    if (declared.isPrimitive()) {
      return false;
    }
    for (Field field : instanceFields) {
      if (areRelated(declared, field.getType())) {
        return true;
      }
    }
    return declared.isAssignableFrom(type);
  }

  private static boolean areRelated(Class<?> first, Class<?> second) {
    return first.isAssignableFrom(second) || second.isAssignableFrom(first);
  }

  private Object[] find(Descriptions descriptions) {
    if (initializes(new Throwable().getStackTrace())) {
      return read(descriptions); // those that are assigned so far
    }
    try {
      for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
        if (initializes(stack)) {
          return NOTHING;
        }
      }
    } catch (SecurityException cannotTell) {
      values = NOTHING;
      return NOTHING;
    }
    Object[] complete = read(descriptions);
    values = complete;
    return complete;
  }

  private boolean initializes(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals("<clinit>")) {
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
          if (level.getName().equals(frame.getClassName())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private Object[] read(Descriptions descriptions) {
    List<Object> constants = new ArrayList<>();
    for (Field field : fields) {
      try {
        Object value = field.get(null);
        if (value != null && (isSingleton(value) || Immutability.isDeep(value, descriptions))) {
          constants.add(value);
        }
      } catch (IllegalAccessException | LinkageError unreadable) {
        // The initializer has failed, or a type is missing: the object is copied like any other.
      }
    }
    return constants.toArray();
  }

  private static boolean isSingleton(Object value) {
    Class<?> type = value.getClass();
    if (type.isArray() || Methods.overrides(type, "equals", Object.class)) {
      return false;
    }
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
          return false;
        }
      }
    }
    return true;
  }
}
