package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Layout;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.BitSet;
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

        @Override
        long leastBytes(Object array) {
          return array instanceof byte[] bytes
              ? bytes.length
              : Layout.current()
                  .arraySize(array.getClass().getComponentType(), Array.getLength(array));
        }
      };

  abstract Object copy(Object original);

  @Override
  final Object copyTree(Object original, TypeCopiers copiers, int depth) {
    return copy(original);
  }

  @Override
  boolean addsNothing(Object copy, @Nullable Object[] parts) {
    return true;
  }

  @Override
  long leastBytes(Object original) {
    if (original instanceof CharSequence text) {
      return text.length();
    } else if (original instanceof BitSet bits) {
      return bits.length() / Byte.SIZE;
    }
    return original instanceof Buffer buffer ? buffer.capacity() : instanceBytes;
  }

  @Override
  final @Nullable Object[] parts(Object original) {
    return NO_PARTS;
  }

  @Override
  final Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    return copy(original);
  }
}
