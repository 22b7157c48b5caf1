package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Constants;
import io.cuckooclock.internal.objects.Layout;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies the instances of one class, in three steps: take the original apart, make a shell that
 * cycles can point at, and finish it with the copies of the parts.
 */
abstract class TypeCopier {
  static final @Nullable Object[] NO_PARTS = {};

  /** For what never changes, or is shared: the original is its own copy. */
  static final TypeCopier KEPT = new Marker();

  /** Deeper than any stack. */
  static final int ANY_DEPTH = 1 << 30;

  private static final int SLOT = Layout.current().slotSize(Object.class);

  // What is known of the class, whichever way it is copied. TypeCopiers sets these once.
  Constants constants = Constants.NONE;
  @Nullable OmittedFields omitted;
  long instanceBytes;
  boolean hashesByIdentity;
  boolean live;

  /** Whether a rule keeps the class from ever being serialized. */
  boolean structural;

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

  /**
   * Copies an object that leads to no mutable one twice, and to none that must be serialized.
   *
   * @param depth how many levels may hold a mutable object, this being the first: at 1, the copy
   *     shares all parts with the original, and none is looked at
   */
  @SuppressWarnings("ReferenceEquality")
  Object copyTree(Object original, TypeCopiers copiers, int depth) {
    @Nullable Object[] parts = parts(original);
    if (parts == null) {
      throw new Abort.Restart();
    }
    boolean differs = false;
    for (int i = 0; depth > 1 && i < parts.length; i++) {
      Object part = parts[i];
      if (part != null) {
        Object copy = copiers.copyTree(part, this, depth - 1);
        if (copy != part) {
          parts[i] = copy;
          differs = true;
        }
      }
    }
    return !differs && isUnmodifiable()
        ? original
        : build(original, shell(original, parts), parts, copiers);
  }

  /** Finishes the copy, and gives it those transient fields that it may share. */
  final Object build(
      Object original, @Nullable Object shell, @Nullable Object[] parts, TypeCopiers copiers) {
    Object copy = finish(original, shell, parts);
    if (omitted != null) {
      omitted.restoreTransient(original, copy, copiers);
    }
    return copy;
  }

  /** Returns no more than the copy will weigh without its parts, and allocates nothing. */
  long leastBytes(Object original) {
    return instanceBytes;
  }

  /** Returns the bytes of one reference to each element, if the object is a collection or a map. */
  static long slotBytes(Object container) {
    if (container instanceof Map<?, ?> map) {
      return 2L * SLOT * map.size();
    }
    return container instanceof Collection<?> collection ? (long) SLOT * collection.size() : 0;
  }

  /** Returns the type that the copy of a part must have. */
  Class<?> typeOf(@Nullable Object[] parts, int part) {
    return parts.getClass().getComponentType();
  }

  /** Returns the field behind a part, if the copy can do without it. */
  @Nullable Field optionalField(int part) {
    return null;
  }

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

  /** Returns whether it is certain that the copy leads to nothing mutable but these parts. */
  boolean addsNothing(Object copy, @Nullable Object[] parts) {
    return false;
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
