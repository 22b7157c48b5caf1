package io.cuckooclock.internal.budget;

import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that spins before it parks, as it is held for microseconds at most. No thread takes it
 * twice: pending removals would then complete under it.
 */
final class BudgetLock extends ReentrantLock {
  private static final long serialVersionUID = 1L;

  /** Enough to outlast one batch of the write buffer or of the reaper. */
  private static final int SPINS = 1024;

  @Override
  public void lock() {
    for (int i = 0; i < SPINS; i++) {
      if (tryLock()) {
        return;
      }
      Thread.onSpinWait();
    }
    super.lock();
  }
}
