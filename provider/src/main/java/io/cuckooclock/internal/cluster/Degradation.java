package io.cuckooclock.internal.cluster;

/**
 * The time in which a node keeps only its second bound, {@code max-staleness-in-failure}.
 *
 * <p>It begins at the last proof before a doubt. If the doubt was only silence, it ends with it.
 * After a loss it lasts for the second bound, by when all that was read earlier is gone. Meanwhile
 * age takes the place of messages: {@link Cursor}s drop every entry once a lap, and this class says
 * which loads and query results are too old. {@link Timing} shares the bound out among those.
 */
final class Degradation {
  private static final long NOT_DEGRADED = Long.MIN_VALUE;

  private final Timing timing;
  private final Timeline timeline;

  private volatile long since = NOT_DEGRADED;
  private volatile boolean doubting;

  /** No change is missing that was made after this stamp, unless the node doubts again. */
  private volatile long lossEndedAt = Timeline.NEVER;

  /** The same, for the degradations that are over. */
  private volatile long earlierLossEndedAt = Timeline.NEVER;

  private long countedUpTo;

  Degradation(Timing timing, Timeline timeline) {
    this.timing = timing;
    this.timeline = timeline;
  }

  boolean isActive() {
    return since != NOT_DEGRADED;
  }

  synchronized void doubtBegins(long lastProvenAt) {
    doubting = true;
    if (!isActive()) {
      since = lastProvenAt;
      countedUpTo = lastProvenAt;
    }
  }

  synchronized void doubtEnds(boolean lost, long stamp) {
    if (lost) {
      lossEndedAt = stamp;
    }
    doubting = false;
  }

  /** Returns the microseconds of degradation since the last call, and ends it if its time is up. */
  synchronized long takeElapsed() {
    if (!isActive()) {
      return 0;
    }
    long now = timeline.now();
    long elapsed = now - countedUpTo;
    countedUpTo = now;
    if (!doubting && (lossEndedAt == Timeline.NEVER || now - lossEndedAt > timing.failureBound())) {
      earlierLossEndedAt = lossEndedAt;
      since = NOT_DEGRADED;
    }
    return elapsed;
  }

  /** A load that began before this stamp must not be stored. */
  long earliestLoad() {
    return isActive() ? earliest(timeline.now() - timing.oldestLoad()) : lossEndedAt;
  }

  /** A query's result from before this stamp is not valid. */
  long earliestResult() {
    long began = since;
    if (began == NOT_DEGRADED) {
      return earlierLossEndedAt;
    }
    long oldest = timeline.now() - timing.regionLap();
    // Until then the older results are left to the cursor, or they would all end at one moment.
    return oldest < began ? earlierLossEndedAt : earliest(oldest);
  }

  private long earliest(long byAge) {
    return Math.max(earlierLossEndedAt, doubting ? byAge : Math.min(byAge, lossEndedAt));
  }
}
