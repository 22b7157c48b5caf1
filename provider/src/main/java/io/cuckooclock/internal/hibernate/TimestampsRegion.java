package io.cuckooclock.internal.hibernate;

import io.cuckooclock.internal.store.Interceptor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the region that holds when each table last changed from going back in time.
 *
 * <p>Hibernate takes a timestamp and then puts it, with no lock between. A committer that stalls
 * there would overwrite a later commit's timestamp, and make a query result from between the two
 * valid again. So each is raised to the latest that the region has seen.
 */
public final class TimestampsRegion implements Interceptor {
  /** A timestamp is the wall clock in milliseconds, over this many bits of a counter. */
  private static final int COUNTER_BITS = 12;

  /** Half of the minute by which an open transaction's timestamp lies ahead. */
  private static final long NEAR_MILLIS = 30_000;

  private final AtomicLong latest = new AtomicLong();

  /**
   * Whether a cache is such a region, which must never refuse, evict or expire an entry. Any name
   * may stand behind a prefix. The last two are older names, still honoured.
   */
  public static boolean isNamed(String name) {
    return name.endsWith("default-update-timestamps-region")
        || name.endsWith("org.hibernate.cache.spi.TimestampsRegion")
        || name.endsWith("org.hibernate.cache.spi.UpdateTimestampsCache");
  }

  /** The greatest timestamp that Hibernate gives out in this millisecond of the wall clock. */
  public static long lastTimestampAt(long epochMillis) {
    return ((epochMillis + 1) << COUNTER_BITS) - 1;
  }

  static long epochMillisOf(long timestamp) {
    return timestamp >> COUNTER_BITS;
  }

  @Override
  @SuppressWarnings("unchecked") // a Long for a Long
  public <V> V rewrite(V value) {
    long now = System.currentTimeMillis();
    if (value instanceof Long timestamp
        && timestamp > lastTimestampAt(now - NEAR_MILLIS)
        && timestamp < lastTimestampAt(now + NEAR_MILLIS)) {
      return (V) Long.valueOf(latest.accumulateAndGet(timestamp, Math::max));
    }
    return value;
  }
}
