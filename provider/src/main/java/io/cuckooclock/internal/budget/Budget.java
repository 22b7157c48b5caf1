package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.budget.Departure.Cause;
import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.eviction.Node;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.expiry.Timer;
import io.cuckooclock.internal.expiry.TimingWheel;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A limit that one or more caches share, with one eviction policy and one timing wheel. Caches use
 * it through an {@link Account}; this class decides what must go.
 *
 * <p>One lock guards it all. No user code runs under the lock, and no table's lock is held with it:
 * an entry that must go is uncharged and claimed under the lock, and unlinked by {@link #unlock}.
 * If the entry is claimed already, its owner gets a mark and finishes the job, so nothing here
 * waits for a key. Each hold frees a bounded number of entries; larger jobs take several holds.
 */
public final class Budget {
  private static final int STEPS_PER_HOLD = 64;
  private static final int WHEEL_STEPS = 64;

  /** How many overdue entries' room a limit by entries lends to writers. */
  private static final int OVERDUE_ENTRIES_ADVANCED = 4096;

  /** At least what the table and the policy need for a first entry. */
  private static final int BOOKKEEPING_OF_ONE_ENTRY = 1024;

  private static final AtomicLong NUMBERS = new AtomicLong();

  final Ledger ledger;
  final Unit unit;
  final Ticker ticker;
  final HeapSizes sizes;
  final @Nullable Reaper reaper;

  /** The sum of the shares' overheads. */
  final AtomicLong overhead = new AtomicLong();

  // The parts of the overhead that guards take, and that no eviction can free.
  final AtomicLong fenceBytes = new AtomicLong();
  final AtomicLong holdBytes = new AtomicLong();

  /** Whether any cache here has had deadlines. Until then, writes need not read the clock. */
  volatile boolean keepsTime;

  /** Written under the lock. */
  volatile long limit;

  private final long number = NUMBERS.incrementAndGet();
  private final BudgetLock lock = new BudgetLock();
  private final Reaper.@Nullable Alarm alarm;
  private @Nullable Departure<?, ?> departures;

  /** Room promised to writers that are still evicting, so that others cannot take it meanwhile. */
  private long reserved;

  /** The latest time that any holder of the lock has brought. */
  private long now;

  private boolean historyRequired;
  private long alarmTime = TimedEntry.NEVER;

  /**
   * @param reaper null if the ticker does not follow real time; then writes free expired entries
   */
  public Budget(Capacity capacity, HeapSizes sizes, Ticker ticker, @Nullable Reaper reaper) {
    this.unit = capacity.unit();
    this.limit = capacity.amount();
    this.sizes = sizes;
    this.ticker = ticker;
    this.reaper = reaper;
    this.ledger =
        new Ledger(
            capacity.policy().create(capacity.amount(), unit != Unit.ENTRIES, sizes),
            new TimingWheel(sizes::instance, length -> sizes.array(Timer.class, length)));
    this.alarm = reaper == null ? null : reaper.alarm(this::onAlarm);
  }

  /** What a cache asks of the budget. */
  public record Lease(String name, boolean timed, boolean contested, boolean needsHistory) {}

  /** Opens a cache's account. The caller trims it once the tenant is ready to discard entries. */
  public <K, V> Account<K, V> open(Tenant<K, V> tenant, Lease lease) {
    lock();
    try {
      var share = ledger.open(tenant, lease.name, lease.contested, Table.emptyBytes(sizes));
      if (lease.timed) {
        keepsTime = true;
      }
      if (lease.needsHistory && unit != Unit.NONE) {
        historyRequired = true;
        ledger.evictor.requireHistory();
      }
      return new Account<>(this, share);
    } finally {
      unlock();
    }
  }

  /** Returns when the new limit holds. */
  public void resize(long newLimit) {
    long time = timeIfKept();
    List<Tenant<?, ?>> tenants;
    lock();
    try {
      limit = newLimit;
      ledger.evictor.resize(newLimit);
      tenants = ledger.tenants();
    } finally {
      unlock();
    }
    tenants.forEach(Tenant::onResize);
    trim(time);
  }

  public Reading.Shared read() {
    lock();
    try {
      var evictor = ledger.evictor;
      return new Reading.Shared(
          number,
          unit,
          limit,
          evictor.historyBytes(),
          evictor.historySize(),
          evictor.historyCapacity());
    } finally {
      unlock();
    }
  }

  void trim(long time) {
    lock(time);
    try {
      makeRoom(0);
    } finally {
      unlock();
    }
  }

  long timeIfKept() {
    return keepsTime ? ticker.now() : 0;
  }

  void lock() {
    lock.lock();
  }

  void lock(long time) {
    lock.lock();
    if (time > now) {
      now = time;
    }
  }

  /** Releases the lock, then takes the entries that were seized under it out of their tables. */
  void unlock() {
    Departure<?, ?> seized = departures;
    departures = null;
    lock.unlock();
    Departure.completeAll(seized);
  }

  /** Whether the weight would fit if all that can be evicted were. */
  boolean couldFit(int weight) {
    long room = limit - ledger.heldWeight();
    if (unit == Unit.BYTES) {
      room -= ledger.fixedBytes() + BOOKKEEPING_OF_ONE_ENTRY + ledger.wheel.bytes();
      room -= holdBytes.get() + fenceBytes.get();
      room -= historyRequired ? ledger.evictor.historyBytes() : 0;
    }
    return weight <= room;
  }

  /**
   * Frees entries until the incoming weight fits or nothing is left to free. May release the lock
   * and take it again.
   *
   * @return whether it fits, leaving aside other writers' reservations
   */
  boolean makeRoom(int incoming) {
    reserved += incoming;
    try {
      int steps = 0;
      for (long excess; (excess = used() + reserved - limit) > 0; ) {
        boolean progress = freeOne(excess, incoming);
        if (!progress && departures == null) {
          return used() + incoming <= limit;
        }
        // With nothing left to evict, unlinking may still shrink the tables.
        if (!progress || ++steps % STEPS_PER_HOLD == 0) {
          pause();
        }
      }
      return true;
    } finally {
      reserved -= incoming;
    }
  }

  /** Frees all that was due by the last tick or, if {@code exactly}, by now. */
  void reapAll(boolean exactly) {
    lock(ticker.now());
    try {
      reapUntilCaughtUp();
      if (exactly) {
        ledger.wheel.collectCurrentTick(now);
        reapUntilCaughtUp();
      }
      makeRoom(0); // cascading may have grown the wheel
    } finally {
      unlock();
    }
  }

  /** Keeps an idle wheel from placing a new timer by a time long past. */
  void wakeWheel() {
    if (keepsTime && ledger.wheel.isEmpty()) {
      ledger.wheel.advance(now, 0);
    }
  }

  /** Called under the lock after a timer was started. */
  void setAlarm() {
    if (alarm != null && keepsTime) {
      long wake = ledger.wheel.nextWake();
      if (wake < alarmTime) {
        alarmTime = wake;
        alarm.ringWithin(wake <= now ? 0 : wake - now);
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

  /** The bytes that belong to no one cache. */
  long commonBytes() {
    return ledger.evictor.bytes() + ledger.wheel.bytes();
  }

  /** What counts against the limit. */
  long used() {
    return unit == Unit.BYTES
        ? ledger.weight() + ledger.fixedBytes() + overhead.get() + commonBytes()
        : ledger.weight();
  }

  private void pause() {
    try {
      unlock();
    } finally {
      lock();
    }
  }

  /** Takes one step towards room, from dead bytes first. Returns false if there is none to take. */
  private boolean freeOne(long excess, int incoming) {
    if (keepsTime && (freeDeadBytes() || ledger.advanceOverdueRoom(excess, overdueBound()))) {
      return true;
    }
    Node named = ledger.evictor.victim(incoming);
    if (named == null) {
      return false;
    }
    Share<?, ?> share = ledger.shareOf(named);
    if (named instanceof TimedEntry<?, ?> timed && timed.expireBy(now)) {
      expire(share, timed); // due within the present tick, which the wheel has not reached
    } else {
      ledger.evict(share, (Entry<?, ?>) named);
      seize(share, named, Cause.EVICTED);
    }
    return true;
  }

  private long overdueBound() {
    return unit == Unit.BYTES ? limit / 4 : OVERDUE_ENTRIES_ADVANCED;
  }

  /** One hold's work, so that the reaper is fair to other budgets and the lock to writers. */
  private void onAlarm() {
    lock(ticker.now());
    try {
      alarmTime = TimedEntry.NEVER;
      if (reapSome()) {
        makeRoom(0); // cascading may have grown the wheel
      }
    } finally {
      if (ledger.openShares() > 0) {
        setAlarm();
      }
      unlock();
    }
  }

  private void reapUntilCaughtUp() {
    while (!reapSome()) {
      pause();
    }
  }

  /** Returns whether the wheel has caught up. */
  private boolean reapSome() {
    for (int step = 0; step < STEPS_PER_HOLD; step++) {
      if (!reapOne()) {
        return true;
      }
    }
    return false;
  }

  /** A writer turns the wheel only while it is behind; cascading ahead is for the reaper. */
  private boolean freeDeadBytes() {
    if (expireDue()) {
      return true;
    }
    boolean caughtUp = ledger.wheel.advance(now, WHEEL_STEPS);
    return expireDue() || (!caughtUp && ledger.wheel.isBehind());
  }

  /** Expires one entry, or else turns the wheel a little. Returns false if it has caught up. */
  private boolean reapOne() {
    return expireDue() || !ledger.wheel.advance(now, WHEEL_STEPS) || expireDue();
  }

  /** Returns false if no timer is due. */
  private boolean expireDue() {
    Timer due = ledger.wheel.pollDue();
    if (due == null) {
      return false;
    }
    var entry = (TimedEntry<?, ?>) due;
    if (entry.expireBy(now)) {
      expire(ledger.shareOf(entry), entry);
    } else {
      ledger.retime(entry);
      setAlarm();
    }
    return true;
  }

  private <K, V> void expire(Share<K, V> share, Entry<?, ?> dead) {
    if (!share.tenant.announcesExpiry()) {
      ledger.leave(share, dead);
      seize(share, dead, Cause.EXPIRED);
      return;
    }
    ledger.setOverdue(share, dead);
    if (!share.notifying) {
      share.notifying = true;
      departures = new Departure<>(Cause.OVERDUE, share.tenant, share.own(dead), departures);
    }
  }

  private <K, V> void seize(Share<K, V> share, Node uncharged, Cause cause) {
    Entry<K, V> entry = share.own(uncharged);
    var departure = new Departure<>(cause, share.tenant, entry, departures);
    if (entry.claimOrMark(Mark.UNCHARGED)) {
      departures = departure;
    }
  }
}
