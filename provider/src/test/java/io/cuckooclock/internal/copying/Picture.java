package io.cuckooclock.internal.copying;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A graph from {@link Graphs} as text: its classes, values and fields, transient ones too. Each
 * mutable object is numbered, so equal pictures have the same sharing and the same cycles.
 */
final class Picture {
  private final StringBuilder text = new StringBuilder();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

  Picture(Object root) {
    draw(root);
  }

  Set<Object> mutableObjects() {
    return numbers.keySet();
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void draw(Object object) {
    if (object == null || object == Graphs.Sentinel.INSTANCE) {
      text.append(object == null ? "null " : "sentinel ");
      return;
    }
    if (numbers.containsKey(object)) {
      text.append('#').append(numbers.get(object)).append(' ');
      return;
    }
    if (isMutable(object)) {
      numbers.put(object, numbers.size());
    }
    text.append(object.getClass().getName()).append('(');
    drawInside(object);
    text.append(") ");
  }

  private static boolean isMutable(Object object) {
    boolean unmodifiable =
        object instanceof Record || object.getClass().getName().contains("Collections$");
    boolean value = object instanceof Comparable;
    return object instanceof Date || object instanceof StringBuilder || !(unmodifiable || value);
  }

  @SuppressWarnings("JavaUtilDate")
  private void drawInside(Object object) {
    if (object.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(object); i++) {
        draw(Array.get(object, i));
      }
    } else if (object instanceof Collection<?> collection) {
      collection.forEach(this::draw);
    } else if (object instanceof Map<?, ?> map) {
      map.forEach((key, value) -> drawInside(new Object[] {key, value}));
    } else if (object instanceof AtomicReference<?> reference) {
      draw(reference.get());
    } else if (object instanceof Date date) {
      text.append(date.getTime());
    } else if (object.getClass().getClassLoader() == null) {
      text.append(object);
    } else {
      drawFields(object);
    }
  }

  private void drawFields(Object object) {
    for (Class<?> level = object.getClass(); level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          text.append(field.getName()).append('=');
          try {
            draw(field.get(object));
          } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
          }
        }
      }
    }
  }
}
