package io.cuckooclock.benchmarks.cluster;

import io.cuckooclock.CuckooClockManager;
import java.util.concurrent.locks.LockSupport;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import org.HdrHistogram.Histogram;

/**
 * One run of puts on one node, each timed until its key is gone from another. A put's time starts
 * when it was due, so a stall counts against all the puts that it delays.
 *
 * @param delays in microseconds
 * @param perSecond the keys that were invalidated, from the first put to the last one's effect
 */
record Delivery(Histogram delays, double perSecond) {
  private static final long POLL_NANOS = 50_000;

  /** With an interval of 0, all the puts are one burst. */
  static Delivery measure(
      CuckooClockManager writer, CuckooClockManager reader, int puts, long intervalNanos) {
    String name = "rows-" + System.nanoTime();
    try (Cache<Long, String> written = writer.createCache(name, new MutableConfiguration<>());
        Cache<Long, String> read = reader.createCache(name, new MutableConfiguration<>())) {
      // The last key is never changed, and so shows that the others went one by one.
      for (long key = 0; key <= puts; key++) {
        if (read.get(key) == null) {
          read.put(key, "old");
        }
      }
      if (reader.usage().entries() != puts + 1) {
        throw new IllegalStateException("The reader does not hold all " + puts + " keys");
      }
      System.gc();
      Delivery delivery = run(written, read, puts, intervalNanos);
      if (!read.containsKey((long) puts)) {
        throw new IllegalStateException("The reader dropped everything, so the run shows nothing");
      }
      return delivery;
    }
  }

  private static Delivery run(
      Cache<Long, String> written, Cache<Long, String> read, int puts, long intervalNanos) {
    var delays = new Histogram(3);
    long start = System.nanoTime();
    long sent = 0;
    for (long gone = 0; gone < puts; ) {
      while (sent < puts && System.nanoTime() - start >= sent * intervalNanos) {
        written.put(sent++, "new");
      }
      LockSupport.parkNanos(POLL_NANOS);
      for (; gone < sent && !read.containsKey(gone); gone++) {
        delays.recordValue((System.nanoTime() - start - gone * intervalNanos) / 1000);
      }
    }
    return new Delivery(delays, puts * 1e9 / (System.nanoTime() - start));
  }

  double millisAt(double percentile) {
    return delays.getValueAtPercentile(percentile) / 1000.0;
  }
}
