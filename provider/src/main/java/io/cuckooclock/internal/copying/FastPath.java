package io.cuckooclock.internal.copying;

import org.jspecify.annotations.Nullable;

/**
 * Copies the commonest values without a {@link CopyWalk}'s bookkeeping: those in which each object
 * has at most one mutable part, but for the last, which may have several distinct leaves. Nothing
 * can be shared in such a chain, and a cycle shows as a chain that is too long. A row in its
 * wrapper, a bean with some dates and a list of strings are all of this kind. An atomic is left to
 * the walk, which can tell where it is.
 */
@SuppressWarnings("ReferenceEquality") // sharing is a matter of identity
final class FastPath {
  private static final int LONGEST_CHAIN = 4;

  private FastPath() {}

  /** Returns null for any other value, and on a failure, which a walk can explain better. */
  static @Nullable Object copy(TypeCopiers copiers, Object value, TypeCopier copier, long limit) {
    try {
      return copy(copiers, value, copier, LONGEST_CHAIN, limit);
    } catch (RuntimeException | StackOverflowError | LinkageError leftToTheWalk) {
      return null;
    }
  }

  private static @Nullable Object copy(
      TypeCopiers copiers, Object original, TypeCopier copier, int links, long limit) {
    if (links == 0
        || copier.live
        || copier instanceof ReferenceCopier
        || exceeds(limit, original, copier)) {
      return null;
    }
    @Nullable Object[] parts = copier.parts(original);
    if (parts == null) {
      return null;
    }
    int mutable = 0;
    int first = 0;
    TypeCopier firstCopier = TypeCopier.KEPT;
    for (int i = 0; i < parts.length && mutable < 2; i++) {
      Object part = parts[i];
      TypeCopier partCopier = copiers.of(part, copier);
      if (partCopier != TypeCopier.KEPT && mutable++ == 0) {
        first = i;
        firstCopier = partCopier;
      }
    }
    Object part = mutable == 0 ? null : parts[first];
    if (part != null) {
      if (mutable == 1) {
        Object copy = copyPart(copiers, part, firstCopier, links - 1, limit);
        if (copy == null) {
          return null;
        }
        parts[first] = copy;
      } else if (!copyLeaves(copiers, copier, parts, first, limit)) {
        return null;
      }
    }
    if (copier.isUnmodifiable() && (part == null || parts[first] == part)) {
      return original;
    }
    return copier.build(original, copier.shell(original, parts), parts, copiers);
  }

  private static boolean exceeds(long limit, Object original, TypeCopier copier) {
    return limit != GraphCopier.NO_LIMIT && copier.leastBytes(original) > limit;
  }

  /**
   * An array of plain values is the usual end of a chain, and needs only a clone. It is examined
   * before it is cloned, so that the loads of its elements, which are often cache misses, start
   * without waiting for the clone.
   */
  private static @Nullable Object copyPart(
      TypeCopiers copiers, Object part, TypeCopier copier, int links, long limit) {
    if (copier instanceof ArrayCopier && !exceeds(limit, part, copier)) {
      Object[] elements = (Object[]) part;
      if (holdsOnlyCommon(elements)) {
        return elements.clone();
      }
    }
    return copy(copiers, part, copier, links, limit);
  }

  static boolean holdsOnlyCommon(@Nullable Object[] elements) {
    for (Object element : elements) {
      if (element != null && !TypeCopiers.isCommon(element.getClass())) {
        return false;
      }
    }
    return true;
  }

  private static boolean copyLeaves(
      TypeCopiers copiers, TypeCopier holder, @Nullable Object[] parts, int first, long limit) {
    if (parts.length > Long.SIZE) {
      return false;
    }
    for (int i = first; i < parts.length; i++) {
      Object part = parts[i];
      TypeCopier copier = copiers.of(part, holder);
      if (part != null && copier != TypeCopier.KEPT) {
        if (!(copier instanceof LeafCopier leaf)
            || leaf.live
            || occursAfter(parts, i)
            || exceeds(limit == GraphCopier.NO_LIMIT ? limit : limit / parts.length, part, leaf)) {
          return false;
        }
        parts[i] = leaf.copy(part);
      }
    }
    return true;
  }

  private static boolean occursAfter(@Nullable Object[] parts, int position) {
    for (int i = position + 1; i < parts.length; i++) {
      if (parts[i] == parts[position]) {
        return true;
      }
    }
    return false;
  }
}
