package io.cuckooclock.internal.stats;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * A cache's reads in the last minute or so, with no thread and no counter of its own.
 *
 * <p><b>The idea.</b> A ring holds snapshots of the running totals, taken at least ten seconds
 * apart. The recent reads are the totals now, less the oldest snapshot of the last minute. Only a
 * thread that has read the clock anyway takes a snapshot: on a miss, on the one read in 1,024 that
 * is timed, and when it asks for the figures.
 *
 * <p>Other hits read no clock, so their time is a guess. They count as made with the last read that
 * did. If there was none since the figures were last asked for, they count as made when they are
 * next noticed. So only a thread's last 1,023 hits can be given a wrong time, and none by more than
 * the time between two requests for the figures.
 */
final class RecentReads {
  private static final int SNAPSHOTS = 6;
  private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** The totals, of which this takes differences. */
  interface Totals {
    long hits();

    long misses();

    /** How many misses twice the limit would have hit. */
    double missesSavedByTwice();
  }

  /** Reused, as a read allocates nothing. */
  private static final class Snapshot {
    long time = Long.MIN_VALUE;
    long hits;
    long misses;
    double missesSavedByTwice;
  }

  private final LongSupplier clock;
  private final Totals totals;
  private final Snapshot[] ring = new Snapshot[SNAPSHOTS];
  private final Snapshot lastSeen = new Snapshot();
  private int oldest;

  private volatile long nextSnapshotAt = Long.MIN_VALUE;

  /** Whether {@link #onReadAt} was called since the figures were last asked for. */
  private volatile boolean sawRead;

  RecentReads(LongSupplier clock, Totals totals) {
    this.clock = clock;
    this.totals = totals;
    for (int i = 0; i < SNAPSHOTS; i++) {
      ring[i] = new Snapshot();
    }
  }

  /** For a read that is about to be counted. */
  void onReadAt(long now) {
    if (now >= nextSnapshotAt) {
      snapshotIfDue(now);
    }
    if (!sawRead) {
      sawRead = true;
    }
  }

  Reads get() {
    return until(clock.getAsLong()); // a user's time source does not run under the monitor
  }

  private synchronized Reads until(long now) {
    snapshotIfDue(now);
    sawRead = false;
    readTotals();
    Snapshot first = lastSeen;
    for (int i = SNAPSHOTS - 1; i >= 0; i--) {
      Snapshot snapshot = ring[(oldest + i) % SNAPSHOTS];
      if (snapshot.time > now - SNAPSHOTS * STEP_NANOS) {
        first = snapshot;
      }
    }
    return Reads.of(
        lastSeen.hits - first.hits,
        lastSeen.misses - first.misses,
        lastSeen.missesSavedByTwice - first.missesSavedByTwice);
  }

  private synchronized void snapshotIfDue(long now) {
    if (now < nextSnapshotAt) {
      return;
    }
    if (sawRead) { // else the hits since lastSeen stay out of the snapshot, and so count as new
      readTotals();
    }
    Snapshot snapshot = ring[oldest];
    oldest = (oldest + 1) % SNAPSHOTS;
    snapshot.time = now;
    snapshot.hits = lastSeen.hits;
    snapshot.misses = lastSeen.misses;
    snapshot.missesSavedByTwice = lastSeen.missesSavedByTwice;
    nextSnapshotAt = now + Math.min(STEP_NANOS, Long.MAX_VALUE - Math.max(0, now));
  }

  private void readTotals() {
    lastSeen.hits = totals.hits();
    lastSeen.misses = totals.misses();
    lastSeen.missesSavedByTwice = totals.missesSavedByTwice();
  }
}
