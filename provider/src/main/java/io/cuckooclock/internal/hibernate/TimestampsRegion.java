package io.cuckooclock.internal.hibernate;

import io.cuckooclock.internal.store.Interceptor;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.table.Entry;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the region that holds when each table last changed from going back in time.
 *
 * <p>Hibernate takes a timestamp and then puts it, with no lock between. A committer that stalls
 * there would overwrite a later commit's timestamp, and make a query result from between the two
 * valid again. So each is raised to the latest that the region has seen. One that lies a minute
 * ahead marks an open transaction, which {@link OpenWriters} keeps from being overwritten.
 */
public final class TimestampsRegion implements Interceptor, Reader.Rewriter {
  /** A timestamp is the wall clock in milliseconds, over this many bits of a counter. */
  private static final int COUNTER_BITS = 12;

  /** Half of the minute by which an open transaction's timestamp lies ahead. */
  private static final long NEAR_MILLIS = 30_000;

  private final AtomicLong latest = new AtomicLong();
  private final OpenWriters writers = new OpenWriters();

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

  /** The later of a stored timestamp and another, of which 0 stands for none. */
  public static @Nullable Object laterOf(@Nullable Object stored, long other) {
    boolean superseded = stored == null || (stored instanceof Long own && other > own);
    return superseded && other > 0 ? (Object) other : stored;
  }

  public OpenWriters writers() {
    return writers;
  }

  @Override
  @SuppressWarnings("unchecked") // a Long for a Long
  public <V> V rewrite(V value) {
    return value instanceof Long timestamp && isNear(timestamp, System.currentTimeMillis())
        ? (V) Long.valueOf(latest.accumulateAndGet(timestamp, Math::max))
        : value;
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    if (value instanceof Long timestamp) {
      long now = System.currentTimeMillis();
      if (isNear(timestamp, now)) {
        writers.end(entry.key, timestamp);
      } else if (isNear(timestamp, now + SoftLocks.TIMEOUT.toMillis())) {
        writers.open(entry.key, timestamp);
      }
    }
    return Decision.STORE;
  }

  @Override
  public @Nullable Object rewrite(Object table, @Nullable Object stored) {
    return laterOf(stored, writers.timestampOf(table));
  }

  private static boolean isNear(long timestamp, long epochMillis) {
    return timestamp > lastTimestampAt(epochMillis - NEAR_MILLIS)
        && timestamp <= lastTimestampAt(epochMillis + NEAR_MILLIS);
  }
}
