package io.cuckooclock.internal.copying;

import org.jspecify.annotations.Nullable;

/** One mutable object that a walk has met: its frame on the stack, and the record of its copy. */
final class Visit {
  final Object original;
  final TypeCopier copier;

  /** The visit that led here. */
  final @Nullable Visit parent;

  /** Which of the parent's parts this is; negative if serializing the parent led here. */
  final int position;

  /** The visit before this one, in the chain that a small walk searches. */
  final @Nullable Visit previous;

  /** How many came before. */
  final int order;

  @Nullable Object[] parts = TypeCopier.NO_PARTS;

  /** The part that is being copied; all have been once it equals their number. */
  int next;

  /** Whether some part has a copy other than itself. */
  boolean differs;

  /** Whether it leads to an object whose copy has another hash code. */
  boolean rehashes;

  /** Whether a stream makes its copy. */
  boolean serialized;

  /** That stream, which alone knows the copy of an object that it met inside another. */
  @Nullable SerialPipe pipe;

  /** Set if the object is copied by its fields although it has a serial form. */
  @Nullable SerialCopier inPlaceOf;

  /** The shell and later the copy. Null while neither exists. */
  @Nullable Object copy;

  /** Set only in a graph with cycles, which keeps the usual visit small. */
  @Nullable CycleState cycleState;

  Visit(Object original, TypeCopier copier, @Nullable Visit parent, @Nullable Visit previous) {
    this.original = original;
    this.copier = copier;
    this.parent = parent;
    this.position = parent != null && parent.isOpen() ? parent.next : -1;
    this.previous = previous;
    this.order = previous == null ? 0 : previous.order + 1;
  }

  /** Returns whether the walk is still inside this object. */
  boolean isOpen() {
    return next < parts.length;
  }

  /** Notes what the copy of one of its parts means for its own. */
  @SuppressWarnings("ReferenceEquality")
  void took(Visit part) {
    if (part.copy != part.original) {
      differs = true;
      rehashes |= part.rehashes || part.copier.hashesByIdentity;
    }
  }

  CycleState cycleState() {
    if (cycleState == null) {
      cycleState = new CycleState();
    }
    return cycleState;
  }
}
