package io.cuckooclock.internal.budget;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** A lock that is not reentrant, and spins before it parks, as holds take microseconds at most. */
final class BudgetLock extends AbstractQueuedSynchronizer {
  private static final long serialVersionUID = 1L;

  /**
   * Outlasts a batch of the write buffer or the reaper; a thread that parks loses ten times as
   * long.
   */
  private static final int SPINS = 1024;

  /** Returns whether it had to wait. */
  boolean lock() {
    for (int i = 0; i < SPINS; i++) {
      if (tryAcquire(1)) {
        return i > 0;
      }
      Thread.onSpinWait();
    }
    acquire(1);
    return true;
  }

  void unlock() {
    release(1);
  }

  @Override
  protected boolean tryAcquire(int unused) {
    return getState() == 0 && compareAndSetState(0, 1);
  }

  @Override
  protected boolean tryRelease(int unused) {
    setState(0);
    return true;
  }
}
