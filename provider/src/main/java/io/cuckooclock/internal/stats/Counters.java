package io.cuckooclock.internal.stats;

import io.cuckooclock.internal.support.Striping;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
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

  /** Null until statistics are first switched on. */
  private volatile @Nullable RecentReads recent;

  private final LongSupplier clock;
  private final DoubleSupplier missesSavedByTwice;
  private final MissCost missCost;

  /**
   * @param fixedCost of a miss, if that is not to be measured
   * @param needsCost whether the policy needs the cost of a miss even while statistics are off
   * @param missesSavedByTwice the budget's running count of the misses that twice the limit would
   *     have hit, read without its lock
   */
  public Counters(
      LongSupplier clock,
      @Nullable Duration fixedCost,
      boolean needsCost,
      DoubleSupplier missesSavedByTwice) {
    this.clock = clock;
    this.missesSavedByTwice = missesSavedByTwice;
    this.missCost = new MissCost(this::timeOfRead, fixedCost, needsCost);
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
        created[i] = new CounterStripe(this::timeOfRead);
      }
      stripes = created;
      recent = new RecentReads(clock, new Totals());
    }
    counting = enabled ? stripes : null;
    missCost.setStatisticsEnabled(enabled);
  }

  /** As {@link CounterStripe#startCall}, whether or not statistics are on. */
  public long startCall(boolean modifies) {
    CounterStripe stripe = stripe();
    return stripe == null ? CounterStripe.UNTIMED : stripe.startCall(modifies);
  }

  public void countRead(boolean hit, long start) {
    CounterStripe stripe = stripe();
    if (stripe != null) {
      stripe.countRead(hit, start);
    }
  }

  public void countUntimedRead(boolean hit) {
    countRead(hit, CounterStripe.UNTIMED);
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
    for (CounterStripe stripe : stripes) {
      stripe.restartSampling();
    }
  }

  Reads recentReads() {
    RecentReads reads = recent;
    return reads == null ? Reads.NONE : reads.get();
  }

  /** The count since the cache was created. */
  long total(int counter) {
    long sum = 0;
    for (CounterStripe stripe : stripes) {
      sum += stripe.sum(counter);
    }
    return sum;
  }

  /** Reads the clock for a miss or a timed read, and passes the time on to {@link RecentReads}. */
  private long timeOfRead() {
    long now = clock.getAsLong();
    RecentReads reads = recent;
    if (reads != null) {
      reads.onReadAt(now);
    }
    return now;
  }

  private final class Totals implements RecentReads.Totals {
    @Override
    public long hits() {
      return total(CounterStripe.HITS);
    }

    @Override
    public long misses() {
      return total(CounterStripe.MISSES);
    }

    @Override
    public double missesSavedByTwice() {
      return missesSavedByTwice.getAsDouble();
    }
  }
}
