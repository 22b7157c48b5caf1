package io.cuckooclock.internal.copying;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Copies arrays. A clone of an array of references is its own list of parts. */
final class ArrayMold extends Mold {
  static final Mold PRIMITIVES = new ArrayMold(true);
  static final Mold REFERENCES = new ArrayMold(false);

  private final boolean primitive;

  private ArrayMold(boolean primitive) {
    this.primitive = primitive;
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return primitive ? NO_PARTS : ((Object[]) original).clone();
  }

  @Override
  Object shell(Object original, @Nullable Object[] parts) {
    if (!primitive) {
      return parts;
    } else if (original instanceof byte[] bytes) {
      return bytes.clone();
    }
    int length = Array.getLength(original);
    Object copy = Array.newInstance(original.getClass().getComponentType(), length);
    System.arraycopy(original, 0, copy, 0, length);
    return copy;
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    return shell != null ? shell : parts;
  }
}
