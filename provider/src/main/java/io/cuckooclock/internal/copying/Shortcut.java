package io.cuckooclock.internal.copying;

import org.jspecify.annotations.Nullable;

/**
 * Copies the commonest values without a {@link Walk}'s bookkeeping: those in which each object has
 * at most one mutable part, but for the last, which may have several distinct leaves. Nothing can
 * be shared in such a chain, and a cycle shows as a chain that is too long. A row in its wrapper, a
 * bean with some dates and a list of strings are all of this kind.
 */
@SuppressWarnings("ReferenceEquality") // sharing is a matter of identity
final class Shortcut {
  private static final int LONGEST_CHAIN = 4;

  private Shortcut() {}

  /** Returns null for any other value, and on a failure, which a walk can explain better. */
  static @Nullable Object copy(Molds molds, Object value, Mold mold) {
    try {
      return copy(molds, value, mold, LONGEST_CHAIN);
    } catch (RuntimeException | StackOverflowError leftToTheWalk) {
      return null;
    }
  }

  private static @Nullable Object copy(Molds molds, Object original, Mold mold, int links) {
    @Nullable Object[] parts = links == 0 ? null : mold.parts(original);
    if (parts == null) {
      return null;
    }
    boolean differs = false;
    int first = nextMutable(molds, parts, 0);
    if (first < parts.length) {
      int second = nextMutable(molds, parts, first + 1);
      Object part = parts[first];
      if (second == parts.length && part != null) {
        parts[first] = copy(molds, part, molds.of(part), links - 1);
        if (parts[first] == null) {
          return null;
        }
      } else if (!copyLeaves(molds, parts, first)) {
        return null;
      }
      differs = parts[first] != part;
    }
    if (!differs && mold.isUnmodifiable()) {
      return original;
    }
    return mold.finish(original, mold.shell(original, parts), parts);
  }

  private static int nextMutable(Molds molds, @Nullable Object[] parts, int from) {
    for (int i = from; i < parts.length; i++) {
      Object part = parts[i];
      if (part != null && molds.of(part) != Mold.KEPT) {
        return i;
      }
    }
    return parts.length;
  }

  private static boolean copyLeaves(Molds molds, @Nullable Object[] parts, int first) {
    if (parts.length > Long.SIZE) {
      return false;
    }
    for (int i = first; i < parts.length; i++) {
      Object part = parts[i];
      Mold mold = part == null ? Mold.KEPT : molds.of(part);
      if (part != null && mold != Mold.KEPT) {
        if (!(mold instanceof LeafMold leaf) || occursAfter(parts, i)) {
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
