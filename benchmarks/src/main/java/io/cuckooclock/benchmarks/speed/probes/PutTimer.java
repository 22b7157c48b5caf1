package io.cuckooclock.benchmarks.speed.probes;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.cache.Cache;
import org.HdrHistogram.Histogram;

/** Times single puts, and tells the cache's own pauses from the garbage collector's. */
final class PutTimer {
  /** No collection is shorter, and asking the collectors is too slow to do for every put. */
  private static final long SLOW_NANOS = 100_000;

  private final List<GarbageCollectorMXBean> collectors =
      ManagementFactory.getGarbageCollectorMXBeans();
  private final Histogram nanos = new Histogram(Long.MAX_VALUE, 3);
  private long collections = collections();
  private long lastEnd = System.nanoTime();
  private long worstOwnNanos;

  void put(Cache<Long, Long> cache, Long key) {
    long start = System.nanoTime();
    if (start - lastEnd >= SLOW_NANOS) {
      // A collection between two puts must not excuse the next slow one.
      collections = collections();
      start = System.nanoTime();
    }
    cache.put(key, key);
    lastEnd = System.nanoTime();
    long elapsed = lastEnd - start;
    nanos.recordValue(elapsed);
    if (elapsed < SLOW_NANOS || collections() == collections) {
      worstOwnNanos = Math.max(worstOwnNanos, elapsed);
    } else {
      collections = collections();
    }
  }

  /** Returns the 99.9th percentile in µs, then in ms the worst and the worst with no collection. */
  double[] figures() {
    return new double[] {
      nanos.getValueAtPercentile(99.9) / 1e3, nanos.getMaxValue() / 1e6, worstOwnNanos / 1e6
    };
  }

  private long collections() {
    return collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
  }
}
