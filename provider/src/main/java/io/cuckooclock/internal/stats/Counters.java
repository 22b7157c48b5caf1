package io.cuckooclock.internal.stats;

import io.cuckooclock.internal.support.Striping;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * A cache's counts: the standard's statistics while they are on, and its evictions, expirations and
 * refusals always.
 */
public final class Counters {
  final LongAdder evictions = new LongAdder();
  final LongAdder expirations = new LongAdder();
  final LongAdder refusals = new LongAdder();
  final LongAdder oversized = new LongAdder();
  private final LoadCounters loads = new LoadCounters();

  /** Empty until statistics are first switched on. */
  private volatile CounterStripe[] stripes = {};

  /** The stripes while statistics are on. */
  private volatile CounterStripe @Nullable [] counting;

  /** The sums when the statistics were last cleared: owners' rows cannot be reset from outside. */
  private volatile long[] cleared = new long[CounterStripe.COUNTERS];

  private final MissCost missCost;

  public Counters(MissCost missCost) {
    this.missCost = missCost;
  }

  public MissCost missCost() {
    return missCost;
  }

  /** The current thread's stripe; null while statistics are off. */
  public @Nullable CounterStripe stripe() {
    CounterStripe[] active = counting;
    return active == null ? null : active[Striping.ofCurrentThread()];
  }

  public LoadCounters loads() {
    return loads;
  }

  public boolean isStatisticsEnabled() {
    return counting != null;
  }

  public synchronized void setStatisticsEnabled(boolean enabled) {
    if (enabled && stripes.length == 0) {
      var created = new CounterStripe[Striping.STRIPES];
      for (int i = 0; i < Striping.STRIPES; i++) {
        created[i] = new CounterStripe();
      }
      stripes = created;
    }
    counting = enabled ? stripes : null;
    missCost.setStatisticsEnabled(enabled);
  }

  public void countUntimedRead(boolean hit) {
    CounterStripe stripe = stripe();
    if (stripe != null) {
      stripe.countRead(hit, CounterStripe.UNTIMED);
    }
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

  /** The count since the statistics were last cleared. */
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

  /** The count since the cache was created. */
  long total(int counter) {
    long sum = 0;
    for (CounterStripe stripe : stripes) {
      sum += stripe.sum(counter);
    }
    return sum;
  }
}
