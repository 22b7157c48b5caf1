package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Layout;
import org.jspecify.annotations.Nullable;

/** Copies an array of references, whose clone is its own list of parts. */
final class ArrayCopier extends TypeCopier {
  @Override
  @Nullable Object[] parts(Object original) {
    return ((Object[]) original).clone();
  }

  @Override
  Object copyTree(Object original, TypeCopiers copiers, int depth) {
    Object[] elements = (Object[]) original;
    return depth == 1 || FastPath.holdsOnlyCommon(elements)
        ? elements.clone()
        : super.copyTree(original, copiers, depth);
  }

  @Override
  boolean addsNothing(Object copy, @Nullable Object[] parts) {
    return true;
  }

  @Override
  long leastBytes(Object original) {
    return Layout.current().arraySize(Object.class, ((Object[]) original).length);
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
