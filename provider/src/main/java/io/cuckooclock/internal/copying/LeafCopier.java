package io.cuckooclock.internal.copying;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Copies a mutable object that holds no others. */
abstract class LeafCopier extends TypeCopier {
  static final TypeCopier PRIMITIVE_ARRAYS =
      new LeafCopier() {
        @Override
        Object copy(Object array) {
          if (array instanceof byte[] bytes) {
            return bytes.clone();
          }
          int length = Array.getLength(array);
          Object copy = Array.newInstance(array.getClass().getComponentType(), length);
          System.arraycopy(array, 0, copy, 0, length);
          return copy;
        }
      };

  abstract Object copy(Object original);

  @Override
  final @Nullable Object[] parts(Object original) {
    return NO_PARTS;
  }

  @Override
  final Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    return copy(original);
  }
}
