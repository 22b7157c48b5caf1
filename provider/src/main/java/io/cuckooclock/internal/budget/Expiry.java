package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.PendingRemovals.Cause;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.expiry.TimingWheel;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import org.jspecify.annotations.Nullable;

/**
 * Turns a budget's timing wheel, a bounded number of steps at a time, and keeps the reaper's alarm
 * set. The alarm is never later than the next deadline; it may ring early, to no effect.
 *
 * <p>The budget's lock guards all but {@link #keepsTime}.
 */
final class Expiry {
  private static final int WHEEL_STEPS = 64;

  private final Ledger ledger;
  private final TimingWheel wheel;
  private final Reaper.@Nullable Alarm alarm;
  private long alarmTime = TimedEntry.NEVER;
  private volatile boolean keepsTime;

  /** The latest time that a holder of the lock has brought: no clock is read under it. */
  private long now;

  Expiry(Ledger ledger, TimingWheel wheel, Reaper.@Nullable Alarm alarm) {
    this.ledger = ledger;
    this.wheel = wheel;
    this.alarm = alarm;
  }

  /** Whether any cache here has had deadlines. Until then, writes need not read the clock. */
  boolean keepsTime() {
    return keepsTime;
  }

  void keepTime() {
    keepsTime = true;
  }

  void noteTime(long time) {
    if (time > now) {
      now = time;
    }
  }

  /** The time by which the reaper takes the lock; never, if there is no reaper or no timer. */
  long alarmTime() {
    return alarmTime;
  }

  /** Keeps an idle wheel from placing a new timer by a time long past. */
  void syncIdleWheel() {
    if (keepsTime && wheel.isEmpty()) {
      wheel.advance(now, 0);
    }
  }

  /** Called after a timer was started. */
  void setAlarm() {
    if (alarm != null && keepsTime) {
      long wake = wheel.nextWake();
      if (wake < alarmTime) {
        alarmTime = wake;
        alarm.ringWithin(Math.max(0, wake - now));
      }
    }
  }

  void onAlarmRung() {
    alarmTime = TimedEntry.NEVER;
  }

  /** Lets the reaper's thread end, and let go of this budget. */
  void cancelIdleAlarm() {
    if (alarm != null && (wheel.isEmpty() || ledger.openAccounts() == 0)) {
      alarmTime = TimedEntry.NEVER;
      alarm.cancel();
    }
  }

  /** Makes due what has expired since the wheel's last whole tick. */
  void collectCurrentTick() {
    wheel.collectCurrentTick(now);
  }

  /** Expires entries and turns the wheel. Returns whether it has caught up within these steps. */
  boolean reap(int steps, PendingRemovals removals) {
    for (int step = 0; step < steps; step++) {
      if (!expireDue(removals) && wheel.advance(now, WHEEL_STEPS) && !expireDue(removals)) {
        return true;
      }
    }
    return false;
  }

  /**
   * One step for a writer that needs room; false if nothing has expired. It turns the wheel only
   * while that is behind, as cascading ahead is for the reaper.
   */
  boolean catchUp(PendingRemovals removals) {
    if (expireDue(removals)) {
      return true;
    }
    boolean caughtUp = wheel.advance(now, WHEEL_STEPS);
    return expireDue(removals) || (!caughtUp && wheel.isBehind());
  }

  /** Uncharges the entry if it has expired or, if a listener must hear of it, makes it overdue. */
  boolean expireIfDue(Entry<?, ?> entry, PendingRemovals removals) {
    if (!(entry instanceof TimedEntry<?, ?> timed && timed.expireBy(now))) {
      return false;
    }
    Account<?, ?> account = ledger.accountOf(entry);
    if (!account.tenant.announcesExpiry()) {
      ledger.remove(entry);
      removals.add(Cause.EXPIRED, account, entry);
    } else if (ledger.setOverdue(entry)) {
      removals.add(Cause.OVERDUE, account, entry);
    }
    return true;
  }

  /** Returns false if no timer is due. One whose deadline a reader has postponed starts again. */
  private boolean expireDue(PendingRemovals removals) {
    var due = (TimedEntry<?, ?>) wheel.pollDue();
    if (due != null && !expireIfDue(due, removals)) {
      ledger.reschedule(due);
      setAlarm();
    }
    return due != null;
  }
}
