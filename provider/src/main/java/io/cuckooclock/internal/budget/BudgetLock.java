package io.cuckooclock.internal.budget;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** A lock that is not reentrant, and spins before it parks, as most holds are well under 1 µs. */
final class BudgetLock extends AbstractQueuedSynchronizer {
  private static final long serialVersionUID = 1L;
  private static final int SPINS = 64;

  void lock() {
    for (int i = 0; i < SPINS; i++) {
      if (tryAcquire(1)) {
        return;
      }
      Thread.onSpinWait();
    }
    acquire(1);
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
