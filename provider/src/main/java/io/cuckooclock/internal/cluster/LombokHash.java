package io.cuckooclock.internal.cluster;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The hash code that Lombok generates, as for {@code @Data} and {@code @Value}. It is that of a
 * list of {@link #terms}, but with another multiplier.
 */
final class LombokHash {
  static final int MULTIPLIER = 59;

  private static final Integer NULL = 43;
  private static final Integer TRUE = 79;
  private static final Integer FALSE = 97;
  private static final Set<Class<?>> BOXES =
      Set.of(
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private LombokHash() {}

  /**
   * Returns what stands for each field's value: first the primitives, then boxes, then the rest.
   */
  static List<Object> terms(List<Field> fields, List<@Nullable Object> values) {
    List<Object> terms = new ArrayList<>(fields.size());
    int primitives = 0;
    int boxes = 0;
    for (int i = 0; i < fields.size(); i++) {
      Class<?> type = fields.get(i).getType();
      Object term = termFor(type, values.get(i));
      if (type.isPrimitive()) {
        terms.add(primitives++, term);
      } else if (BOXES.contains(type)) {
        terms.add(primitives + boxes++, term);
      } else {
        terms.add(term);
      }
    }
    return terms;
  }

  static int of(List<Object> terms) {
    int hash = 1;
    for (Object term : terms) {
      hash = MULTIPLIER * hash + term.hashCode();
    }
    return hash;
  }

  private static Object termFor(Class<?> type, @Nullable Object value) {
    if (type == boolean.class && value instanceof Boolean flag) {
      return flag ? TRUE : FALSE;
    }
    return value == null ? NULL : value;
  }
}
