package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.budget.PendingRemoval.Cause;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.expiry.Timer;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import org.jspecify.annotations.Nullable;

/**
 * Turns a budget's wheel: for the reaper when the alarm rings, and for a writer that needs room.
 * The budget's lock guards it, and is held by every caller but those of {@link #reapAll}.
 *
 * <p>The alarm is never set later than the next deadline. It may ring early, to no effect.
 */
final class Expiry {
  private static final int WHEEL_STEPS = 64;

  /** How many overdue entries' room a limit by entries lends to writers. */
  private static final int OVERDUE_ENTRIES_ADVANCED = 4096;

  final @Nullable Reaper reaper;

  private final Budget budget;
  private final Ledger ledger;
  private final Reaper.@Nullable Alarm alarm;
  private long alarmTime = TimedEntry.NEVER;
  private volatile boolean keepsTime;

  Expiry(Budget budget, @Nullable Reaper reaper) {
    this.budget = budget;
    this.ledger = budget.ledger;
    this.reaper = reaper;
    this.alarm = reaper == null ? null : reaper.alarm(this::onAlarm);
  }

  /** Whether any cache here has had deadlines. Until then, writes need not read the clock. */
  boolean keepsTime() {
    return keepsTime;
  }

  /** The time by which the reaper takes the lock; never, if there is no reaper or no timer. */
  long alarmTime() {
    return alarmTime;
  }

  void keepTime() {
    keepsTime = true;
  }

  /** Takes one step towards room from what has expired. Returns false if nothing has. */
  boolean freeDeadBytes(long wanted) {
    if (!keepsTime) {
      return false;
    }
    long bound = budget.unit == Unit.BYTES ? budget.room.limit() / 4 : OVERDUE_ENTRIES_ADVANCED;
    return catchUpOneStep() || ledger.advanceOverdueRoom(wanted, bound);
  }

  /** Frees all that was due by the last tick or, if {@code exactly}, by now. */
  void reapAll(boolean exactly) {
    budget.lock(budget.ticker.now());
    try {
      reapUntilCaughtUp();
      if (exactly) {
        ledger.wheel.collectCurrentTick(budget.now());
        reapUntilCaughtUp();
      }
      budget.room.evictToFit(0); // cascading may have grown the wheel
    } finally {
      budget.unlock();
    }
  }

  /** Keeps an idle wheel from placing a new timer by a time long past. */
  void wakeWheel() {
    if (keepsTime && ledger.wheel.isEmpty()) {
      ledger.wheel.advance(budget.now(), 0);
    }
  }

  /** Called under the lock after a timer was started. */
  void setAlarm() {
    if (alarm != null && keepsTime) {
      long wake = ledger.wheel.nextWake();
      if (wake < alarmTime) {
        alarmTime = wake;
        alarm.ringWithin(Math.max(0, wake - budget.now()));
      }
    }
  }

  /** Lets the reaper's thread end, and let go of this budget. */
  void cancelIdleAlarm() {
    if (alarm != null && (ledger.wheel.isEmpty() || ledger.openShares() == 0)) {
      alarmTime = TimedEntry.NEVER;
      alarm.cancel();
    }
  }

  /** One hold's work, so that the reaper is fair to other budgets and the lock to writers. */
  private void onAlarm() {
    budget.lockAsIs(budget.ticker.now());
    try {
      alarmTime = TimedEntry.NEVER;
      budget.writeBuffer.admitAll();
      reapSome();
      budget.room.evictToFit(0); // cascading may have grown the wheel
    } finally {
      if (ledger.openShares() > 0) {
        setAlarm();
      }
      budget.unlock();
    }
  }

  private void reapUntilCaughtUp() {
    while (!reapSome()) {
      budget.pause();
    }
  }

  /** Returns whether the wheel has caught up. */
  private boolean reapSome() {
    for (int step = 0; step < Budget.STEPS_PER_HOLD; step++) {
      if (!reapOne()) {
        return true;
      }
    }
    return false;
  }

  /** A writer turns the wheel only while it is behind; cascading ahead is for the reaper. */
  private boolean catchUpOneStep() {
    if (expireDue()) {
      return true;
    }
    boolean caughtUp = ledger.wheel.advance(budget.now(), WHEEL_STEPS);
    return expireDue() || (!caughtUp && ledger.wheel.isBehind());
  }

  /** Expires one entry, or else turns the wheel a little. Returns false if it has caught up. */
  private boolean reapOne() {
    return expireDue() || !ledger.wheel.advance(budget.now(), WHEEL_STEPS) || expireDue();
  }

  /** Returns false if no timer is due. */
  private boolean expireDue() {
    Timer due = ledger.wheel.pollDue();
    if (due == null) {
      return false;
    }
    var entry = (TimedEntry<?, ?>) due;
    if (entry.expireBy(budget.now())) {
      expire(ledger.shareOf(entry), entry);
    } else {
      ledger.reschedule(entry);
      setAlarm();
    }
    return true;
  }

  /** Uncharges a dead entry or, if a listener must hear of it, leaves it to the tenant. */
  void expire(Share<?, ?> share, Entry<?, ?> dead) {
    if (!share.tenant.announcesExpiry()) {
      ledger.leave(share, dead);
      budget.seize(share, dead, Cause.EXPIRED);
      return;
    }
    ledger.setOverdue(share, dead);
    if (!share.notifying) {
      share.notifying = true;
      budget.wake(share, dead);
    }
  }
}
