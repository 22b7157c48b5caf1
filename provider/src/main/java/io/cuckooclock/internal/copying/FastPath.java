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

  private final TypeCopiers copiers;
  private final long limit;
  private int depth;

  /** One for each value. */
  FastPath(TypeCopiers copiers, long limit) {
    this.copiers = copiers;
    this.limit = limit;
  }

  /** Returns null for any other value, and on a failure, which a walk can explain better. */
  @Nullable Object copy(Object value, TypeCopier copier) {
    try {
      return copy(value, copier, 1);
    } catch (RuntimeException | StackOverflowError | LinkageError leftToTheWalk) {
      return null;
    }
  }

  /** How many objects deep the copy may be mutable, or else {@link TypeCopier#ANY_DEPTH}. */
  int depth() {
    return depth;
  }

  private @Nullable Object copy(Object original, TypeCopier copier, int level) {
    depth = Math.max(depth, level);
    if (level > LONGEST_CHAIN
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
        Object copy = copyPart(part, firstCopier, level + 1);
        if (copy == null) {
          return null;
        }
        parts[first] = copy;
      } else if (copyLeaves(copier, parts, first)) {
        depth = level + 1;
      } else {
        return null;
      }
    }
    if (copier.isUnmodifiable() && (part == null || parts[first] == part)) {
      depth = level - 1;
      return original;
    }
    Object copy = copier.build(original, copier.shell(original, parts), parts, copiers);
    if (!copier.addsNothing(copy, parts)) {
      depth = TypeCopier.ANY_DEPTH;
    }
    return copy;
  }

  private static boolean exceeds(long limit, Object original, TypeCopier copier) {
    return limit != GraphCopier.NO_LIMIT && copier.leastBytes(original) > limit;
  }

  /**
   * An array of plain values is the usual end of a chain, and needs only a clone. It is examined
   * before it is cloned, so that the loads of its elements, which are often cache misses, start
   * without waiting for the clone.
   */
  private @Nullable Object copyPart(Object part, TypeCopier copier, int level) {
    if (copier instanceof ArrayCopier && !exceeds(limit, part, copier)) {
      Object[] elements = (Object[]) part;
      if (holdsOnlyCommon(elements)) {
        depth = level;
        return elements.clone();
      }
    }
    return copy(part, copier, level);
  }

  static boolean holdsOnlyCommon(@Nullable Object[] elements) {
    for (Object element : elements) {
      if (element != null && !TypeCopiers.isCommon(element.getClass())) {
        return false;
      }
    }
    return true;
  }

  private boolean copyLeaves(TypeCopier holder, @Nullable Object[] parts, int first) {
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
