package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.concurrent.TimeUnit;

/**
 * Spares a hit the clock under {@code expiry-check = fast}. Once a second the reaper publishes a
 * <em>horizon</em>, and a deadline beyond that is taken not to have passed.
 *
 * <p>The horizon is finite only while the reaper is due to move it, and is then at least ten
 * seconds ahead. So it is wrong only if the reaper is later than that, as in a frozen JVM.
 */
public final class PublishedTime {
  private static final long PERIOD = TimeUnit.SECONDS.toNanos(1);
  private static final long MARGIN = TimeUnit.SECONDS.toNanos(10);

  private final Ticker ticker;
  private final Reaper.Alarm alarm;
  private volatile long horizon = TimedEntry.NEVER;
  private boolean closed;

  /** Trusts nothing until it is {@link #start}ed and the reaper has run. */
  public PublishedTime(Ticker ticker, Reaper reaper) {
    this.ticker = ticker;
    this.alarm = reaper.alarm(this::publish);
  }

  /** Whether it is safe to take this time as still to come, without reading the clock. */
  public boolean isFarOff(long time) {
    return time > horizon;
  }

  /** Whether the horizon is in this ticker's time, so that its deadlines can be compared. */
  public boolean follows(Ticker other) {
    return other == ticker;
  }

  /** Has the reaper publish now, and then once a second until the close. May be repeated. */
  public synchronized void start() {
    if (!closed) {
      alarm.ringWithin(0);
    }
  }

  public synchronized void close() {
    closed = true;
    horizon = TimedEntry.NEVER;
    alarm.cancel();
  }

  private synchronized void publish() {
    horizon = TimedEntry.NEVER; // stays, if setting the alarm runs out of memory
    if (!closed) {
      alarm.ringWithin(PERIOD);
      horizon = ticker.now() + PERIOD + MARGIN;
    }
  }
}
