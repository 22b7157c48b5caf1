package io.cuckooclock.internal.hibernate;

import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Limit;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the fences of all regions in one budget hold, and how much they may. */
final class FenceAllowance {
  /** Where no budget in bytes gives a measure; otherwise it is a tenth of that. */
  private static final long FIXED_BYTES = 4 << 20;

  private static final Map<Budget, AtomicLong> USED = new WeakHashMap<>();

  private final Budget budget;
  private final AtomicLong used;

  FenceAllowance(Budget budget) {
    this.budget = budget;
    synchronized (USED) {
      used = USED.computeIfAbsent(budget, unused -> new AtomicLong());
    }
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  boolean isExceeded() {
    Limit limit = budget.limit();
    return used.get() > (limit.kind() == Limit.Kind.BYTES ? limit.amount() / 10 : FIXED_BYTES);
  }
}
