package io.cuckooclock.internal.frameworks;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps a timestamps region from going back in time.
 *
 * <p>Hibernate takes a timestamp and then puts it, with no lock between. A committer that stalls
 * there would overwrite a later commit's timestamp, and make a query result from between the two
 * valid again. So each is raised to the latest that the region has seen.
 */
public final class TimestampOrder {
  /** Half of the minute by which an open transaction's timestamp lies ahead. */
  private static final long NEAR_MILLIS = 30_000;

  private final AtomicLong latest = new AtomicLong();

  /** Returns the value to store: the same, unless it is a recent timestamp out of order. */
  @SuppressWarnings("unchecked")
  public <V> V order(V value) {
    long now = System.currentTimeMillis();
    if (value instanceof Long timestamp
        && timestamp > LockRules.lastTimestampAt(now - NEAR_MILLIS)
        && timestamp < LockRules.lastTimestampAt(now + NEAR_MILLIS)) {
      return (V) Long.valueOf(latest.accumulateAndGet(timestamp, Math::max));
    }
    return value;
  }
}
