package io.cuckooclock.internal.table;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The slow form of one claim: it replaces the owner's thread in the entry once another thread waits
 * or leaves a mark. Its monitor is a leaf, held for a few field accesses and never while parked.
 */
final class InflatedClaim {
  final Thread owner;

  private final List<Thread> waiters = new ArrayList<>(2);
  private @Nullable Mark mark;
  private volatile boolean hidesValue;
  private volatile boolean over;

  InflatedClaim(Thread owner) {
    this.owner = owner;
  }

  boolean isOver() {
    return over;
  }

  /** Has the current thread unparked when the claim ends. */
  synchronized void addWaiter() {
    if (!over) {
      waiters.add(Thread.currentThread());
    }
  }

  /** Returns false if the claim has ended. Of several marks, the first that hides prevails. */
  synchronized boolean mark(Mark newMark) {
    if (over) {
      return false;
    }
    if (mark == null || mark == Mark.UNCHARGED) {
      mark = newMark;
    }
    if (newMark != Mark.UNCHARGED) {
      hidesValue = true;
    }
    return true;
  }

  boolean hidesValue() {
    return hidesValue;
  }

  /** Hands the owner its mark or, if there is none, frees the entry. */
  @Nullable Mark takeMarkOrEnd(Entry<?, ?> entry) {
    synchronized (this) {
      Mark taken = mark;
      if (taken != null) {
        mark = null;
        return taken;
      }
      entry.free();
      over = true;
    }
    wakeWaiters();
    return null;
  }

  void end() {
    synchronized (this) {
      over = true;
    }
    wakeWaiters();
  }

  /** Needs no monitor: the list is fixed once the claim is over. */
  private void wakeWaiters() {
    waiters.forEach(LockSupport::unpark);
  }
}
