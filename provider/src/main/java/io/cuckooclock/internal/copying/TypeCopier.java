package io.cuckooclock.internal.copying;

import org.jspecify.annotations.Nullable;

/**
 * Copies the instances of one class, in three steps: take the original apart, make a shell that
 * cycles can point at, and finish it with the copies of the parts.
 */
abstract class TypeCopier {
  static final @Nullable Object[] NO_PARTS = {};

  /** For what never changes, or is shared: the original is its own copy. */
  static final TypeCopier KEPT = new Marker();

  /** For what only serialization can copy, if anything can. */
  static final TypeCopier SERIALIZED = new Marker();

  /**
   * Returns the objects that the original refers to, in an array that the walk overwrites with
   * their copies. Returns null if this instance has to be serialized after all.
   */
  abstract @Nullable Object @Nullable [] parts(Object original);

  /** Returns the copy before it has its parts, or null if it can only be built from them. */
  @Nullable Object shell(Object original, @Nullable Object[] parts) {
    return null;
  }

  /** Returns the complete copy, which is the shell if there is one. */
  abstract Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts);

  /** Returns whether {@link #finish} hashes or compares this part, which must then be complete. */
  boolean inspects(int part) {
    return false;
  }

  /** Returns whether the original can stand for its copy when all of its parts can. */
  boolean isUnmodifiable() {
    return false;
  }

  /** Returns whether the copy holds these very parts, and so will see what they gain later. */
  boolean holds(Object copy, @Nullable Object[] parts) {
    return true;
  }

  /** Returns the step from the original to one of its parts, for the path in an error. */
  String step(int part) {
    return "[" + part + "]";
  }

  private static final class Marker extends TypeCopier {
    @Override
    @Nullable Object @Nullable [] parts(Object original) {
      return null;
    }

    @Override
    Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
      return original;
    }
  }
}
