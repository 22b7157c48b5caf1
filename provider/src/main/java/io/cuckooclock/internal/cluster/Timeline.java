package io.cuckooclock.internal.cluster;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * A node's time, in microseconds since it started. Nodes never need to agree on it.
 *
 * <p>It also orders loads and remote changes without making a load read the clock. A change gets a
 * {@link #stamp}, later than all before it. A load begins by noting the {@link #latestStamp} as
 * {@code began}. So {@code began < stamp} exactly if the load began before the change arrived.
 */
final class Timeline {
  /** Before every stamp. */
  static final long NEVER = 0;

  private final LongSupplier nanoTime;
  private final LongSupplier epochMillis;
  private final long origin;
  private final AtomicLong latest = new AtomicLong(NEVER + 1);

  Timeline(LongSupplier nanoTime, LongSupplier epochMillis) {
    this.nanoTime = nanoTime;
    this.epochMillis = epochMillis;
    this.origin = nanoTime.getAsLong();
  }

  long now() {
    return (nanoTime.getAsLong() - origin) / 1000;
  }

  long stamp() {
    return latest.accumulateAndGet(now(), (last, now) -> Math.max(last + 1, now));
  }

  /** Lags {@link #now} by a tick at most, while the node is in step. */
  long latestStamp() {
    return latest.get();
  }

  /** The wall clock, which only Hibernate's timestamps need. */
  long epochMillis() {
    return epochMillis.getAsLong();
  }

  /** Returns a millisecond on the wall clock from no earlier than the stamp. */
  long epochMillisAt(long stamp) {
    long ageMillis = (now() - stamp) / 1000;
    return epochMillis() - ageMillis;
  }

  /** Returns a stamp from no later than the start of this millisecond on the wall clock. */
  long stampAt(long epochMilli) {
    long now = now();
    long ageMillis = Math.max(0, epochMillis() - epochMilli) + 1;
    return Math.max(NEVER, now - 1000 * ageMillis);
  }
}
