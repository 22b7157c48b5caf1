package io.cuckooclock.internal.stats;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * A cache's reads in the last minute or so, with no thread and no counter of its own.
 *
 * <p><b>The idea.</b> The running totals are noted at most every ten seconds, and the recent reads
 * are those since the oldest note of the last minute. Whoever has the time at hand makes a note if
 * one is due: a miss, the one read in 1,024 that is timed, and anyone who asks for the figures.
 *
 * <p>Other hits tell no time. They are taken to be as old as the miss or timed read before them. If
 * none has come since the figures were last asked for, they are new when they are next noticed. So
 * a thread's last 1,023 hits at most can be misdated, and none by more than the time between two
 * requests for the figures.
 */
final class RecentReads {
  private static final int NOTES = 6;
  private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** The totals, of which this takes differences. */
  interface Totals {
    long hits();

    long misses();

    /** How many misses twice the limit would have hit. */
    double missesSavedByTwice();
  }

  /** Reused, as a read allocates nothing. */
  private static final class Note {
    long time = Long.MIN_VALUE;
    long hits;
    long misses;
    double missesSavedByTwice;
  }

  private final LongSupplier clock;
  private final Totals totals;
  private final Note[] ring = new Note[NOTES];
  private final Note lastSeen = new Note();
  private int oldest;

  private volatile long nextNoteAt = Long.MIN_VALUE;

  /** Whether a read has told the time since the figures were last asked for. */
  private volatile boolean dated;

  RecentReads(LongSupplier clock, Totals totals) {
    this.clock = clock;
    this.totals = totals;
    for (int i = 0; i < NOTES; i++) {
      ring[i] = new Note();
    }
  }

  /** For a read that is about to be counted. */
  void date(long now) {
    if (now >= nextNoteAt) {
      noteIfDue(now);
    }
    if (!dated) {
      dated = true;
    }
  }

  Reads get() {
    return until(clock.getAsLong()); // a user's time source does not run under the monitor
  }

  private synchronized Reads until(long now) {
    noteIfDue(now);
    dated = false;
    readTotals();
    Note first = lastSeen;
    for (int i = NOTES - 1; i >= 0; i--) {
      Note note = ring[(oldest + i) % NOTES];
      if (note.time > now - NOTES * STEP_NANOS) {
        first = note;
      }
    }
    return Reads.of(
        lastSeen.hits - first.hits,
        lastSeen.misses - first.misses,
        lastSeen.missesSavedByTwice - first.missesSavedByTwice);
  }

  private synchronized void noteIfDue(long now) {
    if (now < nextNoteAt) {
      return;
    }
    if (dated) {
      readTotals();
    }
    Note note = ring[oldest];
    oldest = (oldest + 1) % NOTES;
    note.time = now;
    note.hits = lastSeen.hits;
    note.misses = lastSeen.misses;
    note.missesSavedByTwice = lastSeen.missesSavedByTwice;
    nextNoteAt = now + Math.min(STEP_NANOS, Long.MAX_VALUE - Math.max(0, now));
  }

  private void readTotals() {
    lastSeen.hits = totals.hits();
    lastSeen.misses = totals.misses();
    lastSeen.missesSavedByTwice = totals.missesSavedByTwice();
  }
}
