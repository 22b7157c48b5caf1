package io.cuckooclock.internal.budget;

import java.util.concurrent.atomic.AtomicLong;

/**
 * What a budget lends beyond its limit: the room of overdue entries, and the events that wait for
 * all its caches' asynchronous listeners. Thread-safe.
 *
 * <p>A listener is <em>behind</em> once it has queued more than is left of the bound, and only then
 * do its cache's writers wait. So the first to stall takes half, and the next a quarter.
 */
public final class Backlog {
  private static final int PARTS_OF_LIMIT = 4;
  private static final int MOST_EVENTS = 8192;

  /** Lets a small budget's listeners lag by more than a few events. */
  private static final long LEAST_BYTES = 2 << 20;

  /** Where no limit in bytes gives a measure. */
  private static final long FIXED_BYTES = 32 << 20;

  // Keeps a healthy listener from making each write wait once stalled ones have used up the bound.
  private static final int EVENTS_ALWAYS_ALLOWED = 8;
  private static final int BYTES_ALWAYS_ALLOWED = 4096;

  private final AtomicLong events = new AtomicLong();
  private final AtomicLong eventBytes = new AtomicLong();
  private volatile boolean inBytes;
  private volatile long bound;

  /** Written under the budget's lock: in bytes or, under a limit by entries, in those. */
  private volatile long lent;

  /** Counts events in or, with negative amounts, out. */
  public void add(int count, long bytes) {
    events.addAndGet(count);
    eventBytes.addAndGet(bytes);
  }

  /** Whether a listener that has queued this much is behind. */
  public boolean isBehind(long ownEvents, long ownBytes) {
    long bytes = inBytes ? Math.max(bound, LEAST_BYTES) - lent : FIXED_BYTES;
    return (ownEvents > EVENTS_ALWAYS_ALLOWED || ownBytes > BYTES_ALWAYS_ALLOWED)
        && (ownEvents > MOST_EVENTS - events.get() || ownBytes > bytes - eventBytes.get());
  }

  void setLimit(Limit limit) {
    inBytes = limit.kind() == Limit.Kind.BYTES;
    bound = inBytes ? limit.amount() / PARTS_OF_LIMIT : MOST_EVENTS / 2;
  }

  long bound() {
    return bound;
  }

  /** The weight of overdue entries that may still be lent to writers. */
  long leftToLend() {
    return bound - lent - (inBytes ? eventBytes.get() : 0);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer at a time.
  void lend(long weight) {
    lent += weight;
  }
}
