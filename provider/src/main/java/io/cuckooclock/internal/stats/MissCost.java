package io.cuckooclock.internal.stats;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Learns what a miss of one cache costs: the time from a key's first miss until any thread fills
 * it. That covers a loader, and equally the code between a {@code get} and its {@code put}.
 *
 * <p>A miss leaves its key's hash and the time in one of 64 slots, unless that is taken: Hibernate
 * asks again just before it puts, and a slow load must not be overwritten by quick ones. A slot
 * whose miss is not filled within 30 s is void. The slots take no lock, so a race loses a sample.
 */
public final class MissCost {
  private static final int SLOTS = 64;
  private static final long TIME_BITS = (1L << 40) - 1;
  private static final long PATIENCE_MICROS = 30_000_000;

  /**
   * All below 32 microseconds counts as equal, so a put straight after its miss decides nothing.
   */
  private static final double LEAST_LOG = 5;

  private static final int SAMPLES_IN_MEAN = 128;

  /** The mean is trusted as if so many more samples had been of the budget's usual cost. */
  private static final int DOUBT = 4;

  /** A key that is filled only at a much later miss looks slow, so no sample counts for more. */
  private static final int MOST_TIMES_TYPICAL = 64;

  private final LongSupplier nanoTime;
  private final boolean fixed;
  private final boolean alwaysTimed;

  /** Null while nothing is timed. */
  private volatile @Nullable AtomicLongArray slots;

  // Written under the monitor.
  private volatile double logMicros;
  private volatile double trust;
  private volatile boolean quick;
  private double meanMicros = Double.NaN;
  private int samples;
  private long hitsCounted;
  private double savedMicros;

  /**
   * @param fixed the cost, if it is not to be measured
   * @param alwaysTimed whether the policy needs the cost even while statistics are off
   */
  public MissCost(LongSupplier nanoTime, @Nullable Duration fixed, boolean alwaysTimed) {
    this.nanoTime = nanoTime;
    this.fixed = fixed != null;
    this.alwaysTimed = alwaysTimed;
    if (fixed != null) {
      meanMicros = fixed.getSeconds() * 1e6 + fixed.getNano() / 1e3;
      logMicros = log(meanMicros);
      trust = 1;
      quick = logMicros < LEAST_LOG + 1;
    }
    setStatisticsEnabled(false);
  }

  /** Notes a miss of the key with this well-mixed hash. */
  public void start(int hash) {
    AtomicLongArray timed = slots;
    // Reading the clock would slow a quick cache's misses, so it times one key in 16.
    if (timed != null && !(quick && (hash >>> 22 & 15) != 0)) {
      long now = micros();
      long record = timed.get(slotOf(hash));
      if (record == 0 || ((now - record) & TIME_BITS) > PATIENCE_MICROS) {
        timed.lazySet(slotOf(hash), tagOf(hash) | now);
      }
    }
  }

  /**
   * Ends the key's miss, if that is being timed.
   *
   * @param filled false if the miss has led to no value, so that it tells nothing
   */
  public void stop(int hash, boolean filled) {
    AtomicLongArray timed = slots;
    long record = timed == null ? 0 : timed.get(slotOf(hash));
    if (timed != null && (record & ~TIME_BITS) == tagOf(hash)) {
      timed.lazySet(slotOf(hash), 0);
      long micros = (micros() - record) & TIME_BITS;
      if (filled && !fixed && micros <= PATIENCE_MICROS) {
        learn((double) micros);
      }
    }
  }

  /**
   * The mean of the base-2 logarithms of the latest costs in microseconds, which outliers hardly
   * move.
   */
  public double logMicros() {
    return logMicros;
  }

  /** From 0, with no sample, to nearly 1. */
  public double trust() {
    return trust;
  }

  synchronized void setStatisticsEnabled(boolean enabled) {
    // Even at a fixed cost, misses read the clock: RecentReads depends on that.
    if (!enabled && (fixed || !alwaysTimed)) {
      slots = null;
    } else if (slots == null) {
      slots = new AtomicLongArray(SLOTS);
    }
  }

  /** NaN until a miss has been timed. */
  synchronized double meanMicros() {
    return meanMicros;
  }

  /** Values the hits since the last call at the present cost, so that the sum never falls. */
  synchronized double savedMicros(long hits) {
    if (hits > hitsCounted && !Double.isNaN(meanMicros)) {
      savedMicros += (hits - hitsCounted) * meanMicros;
      hitsCounted = hits;
    }
    return savedMicros;
  }

  private synchronized void learn(double micros) {
    samples = Math.min(samples + 1, SAMPLES_IN_MEAN);
    double log = logMicros + (log(micros) - logMicros) / samples;
    double counted = Math.min(micros, MOST_TIMES_TYPICAL * Math.pow(2, log));
    meanMicros = samples == 1 ? counted : meanMicros + (counted - meanMicros) / samples;
    logMicros = log;
    trust = samples / (double) (samples + DOUBT);
    quick = samples == SAMPLES_IN_MEAN && log < LEAST_LOG + 1;
  }

  private long micros() {
    return (nanoTime.getAsLong() / 1000) & TIME_BITS;
  }

  private static double log(double micros) {
    return Math.max(LEAST_LOG, StrictMath.log(micros) / StrictMath.log(2));
  }

  private static int slotOf(int hash) {
    return hash >>> 26;
  }

  /** Never 0, which stands for a free slot. */
  private static long tagOf(int hash) {
    return ((long) hash << 40) | Long.MIN_VALUE;
  }
}
