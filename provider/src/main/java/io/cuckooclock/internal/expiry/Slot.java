package io.cuckooclock.internal.expiry;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The head of a ring of timers. Being a link in its own ring, it lets a timer leave without knowing
 * where it is, which its deadline no longer tells once that has moved.
 */
final class Slot implements Timer {
  // Narrow, because that keeps a slot within the smallest object that has two links.
  final byte depth;
  final short index;

  private @Nullable Timer previous = this;
  private @Nullable Timer next = this;

  Slot(int depth, int index) {
    this.depth = (byte) depth;
    this.index = (short) index;
  }

  boolean isEmpty() {
    return next == this;
  }

  /** The oldest timer, or the slot itself if there is none. */
  Timer first() {
    return requireNonNull(next);
  }

  /** Links in a run of timers at the end, overwriting the run's two outer links. */
  void append(Timer first, Timer last) {
    Timer before = requireNonNull(previous);
    first.setPreviousTimer(before);
    last.setNextTimer(this);
    before.setNextTimer(first);
    previous = last;
  }

  /** Lets go of all timers before this one, or of all if it is the slot itself. */
  void cutBefore(Timer kept) {
    next = kept;
    kept.setPreviousTimer(this);
  }

  /** Takes a timer out of its ring, and returns the slot if that has emptied it. */
  static @Nullable Slot unlink(Timer timer) {
    Timer before = requireNonNull(timer.previousTimer());
    Timer after = requireNonNull(timer.nextTimer());
    before.setNextTimer(after);
    after.setPreviousTimer(before);
    timer.setPreviousTimer(null);
    timer.setNextTimer(null);
    return before == after ? (Slot) before : null;
  }

  @Override
  public long deadline() {
    return Long.MAX_VALUE;
  }

  @Override
  public @Nullable Timer previousTimer() {
    return previous;
  }

  @Override
  public void setPreviousTimer(@Nullable Timer timer) {
    previous = timer;
  }

  @Override
  public @Nullable Timer nextTimer() {
    return next;
  }

  @Override
  public void setNextTimer(@Nullable Timer timer) {
    next = timer;
  }
}
