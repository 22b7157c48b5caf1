package io.cuckooclock;

import java.util.function.Consumer;
import javax.cache.CacheManager;

/**
 * A cache manager with CuckooClock's additions, reached by {@link CacheManager#unwrap}. Not for
 * users to implement: it may gain methods.
 */
public interface CuckooClockManager extends CacheManager {
  /** Returns a snapshot of what this manager's open caches hold and have done, in sum. */
  Usage usage();

  /**
   * Changes the budget that this manager's caches share, for every manager that shares it. When
   * this returns, the new budget holds.
   *
   * @throws IllegalArgumentException if the budget is too small to work or, with the caches' own,
   *     more than the heap
   */
  void resizeBudget(long bytes);

  /**
   * Calls the observer once with each cache: now with those that are open, and with each later one
   * on the thread that creates it. What the observer throws is logged.
   */
  void observeCaches(Consumer<? super CuckooClockCache<?, ?>> observer);
}
