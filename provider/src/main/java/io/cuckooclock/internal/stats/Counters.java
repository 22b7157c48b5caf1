package io.cuckooclock.internal.stats;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A cache's counts: the standard's statistics while they are on, and its departures always. */
public final class Counters {
  /** Two for each processor, so that running threads seldom meet; a power of two. */
  private static final int STRIPES =
      Math.min(
          64, Math.max(8, 2 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors())));

  private final LongAdder evictions = new LongAdder();
  private final LongAdder expirations = new LongAdder();
  private final LongAdder refusals = new LongAdder();
  private final LongAdder oversized = new LongAdder();

  /** Empty until statistics are first switched on. */
  private volatile CounterStripe[] stripes = {};

  /** The stripes while statistics are on. */
  private volatile CounterStripe @Nullable [] counting;

  /** The sums when the statistics were last cleared: owners' rows cannot be reset from outside. */
  private volatile long[] cleared = new long[CounterStripe.COUNTERS];

  /** The current thread's stripe; null while statistics are off. */
  public @Nullable CounterStripe stripe() {
    CounterStripe[] active = counting;
    return active == null
        ? null
        : active[(int) Thread.currentThread().getId() & (active.length - 1)];
  }

  public boolean isStatisticsEnabled() {
    return counting != null;
  }

  public synchronized void setStatisticsEnabled(boolean enabled) {
    if (enabled && stripes.length == 0) {
      var created = new CounterStripe[STRIPES];
      for (int i = 0; i < STRIPES; i++) {
        created[i] = new CounterStripe();
      }
      stripes = created;
    }
    counting = enabled ? stripes : null;
  }

  public void countEviction() {
    evictions.increment();
    CounterStripe stripe = stripe();
    if (stripe != null) {
      stripe.countEviction();
    }
  }

  public void countExpiration() {
    expirations.increment();
  }

  public void countRefusal(boolean tooLarge) {
    refusals.increment();
    if (tooLarge) {
      oversized.increment();
    }
  }

  /** The hits since the cache was created: clearing the statistics does not reset them. */
  public long hits() {
    return total(CounterStripe.HITS);
  }

  public long misses() {
    return total(CounterStripe.MISSES);
  }

  public long puts() {
    return total(CounterStripe.PUTS);
  }

  public long removals() {
    return total(CounterStripe.REMOVALS);
  }

  public long evictions() {
    return evictions.sum();
  }

  public long expirations() {
    return expirations.sum();
  }

  public long refusals() {
    return refusals.sum();
  }

  public long oversizedRefusals() {
    return oversized.sum();
  }

  long statistic(int counter) {
    long base = cleared[counter];
    return total(counter) - base;
  }

  void clearStatistics() {
    long[] totals = new long[CounterStripe.COUNTERS];
    for (int counter = 0; counter < totals.length; counter++) {
      totals[counter] = total(counter);
    }
    cleared = totals;
  }

  private long total(int counter) {
    long sum = 0;
    for (CounterStripe stripe : stripes) {
      sum += stripe.sum(counter);
    }
    return sum;
  }
}
