package io.cuckooclock.internal.copying;

import org.jspecify.annotations.Nullable;

/** Copies an array of references, whose clone is its own list of parts. */
final class ArrayCopier extends TypeCopier {
  @Override
  @Nullable Object[] parts(Object original) {
    return ((Object[]) original).clone();
  }

  @Override
  Object shell(Object original, @Nullable Object[] parts) {
    return parts;
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    return parts;
  }
}
