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
 * it through an {@link Account}; this class keeps the limit, and {@link Expiry} the time.
 *
 * <p>One lock guards it all. No user code runs under the lock, and no table's lock is held with it:
 * an entry that must go is uncharged and claimed under the lock, and unlinked by {@link #unlock}.
 * If the entry is claimed already, its owner gets a mark and finishes the job, so nothing here
 * waits for a key. Each hold frees a bounded number of entries; larger jobs take several holds.
 */
public final class Budget {
  static final int STEPS_PER_HOLD = 64;

  /** At least what the table and the policy need for a first entry. */
  private static final int BOOKKEEPING_OF_ONE_ENTRY = 1024;

  /** What a cache's own objects hold beside its table, in references: 2 KB, as measured. */
  private static final int WORDS_OF_A_CACHE = 500;

  private static final AtomicLong NUMBERS = new AtomicLong();

  final Ledger ledger;
  final Unit unit;
  final Ticker ticker;
  final HeapSizes sizes;
  final Expiry expiry;

  /** The sum of the shares' overheads. */
  final AtomicLong overhead = new AtomicLong();

  // The parts of the overhead that guards take, and that no eviction can free.
  final AtomicLong fenceBytes = new AtomicLong();
  final AtomicLong holdBytes = new AtomicLong();

  /** Written under the lock. */
  volatile long limit;

  private final long number = NUMBERS.incrementAndGet();
  private final BudgetLock lock = new BudgetLock();
  private @Nullable Departure<?, ?> departures;

  /** Room promised to writers that are still evicting, so that others cannot take it meanwhile. */
  private long reserved;

  private long now;

  private boolean historyRequired;

  /**
   * @param reaper null if the ticker does not follow real time; then writes free expired entries
   */
  public Budget(Capacity capacity, HeapSizes sizes, Ticker ticker, @Nullable Reaper reaper) {
    this.unit = capacity.unit();
    this.limit = capacity.amount();
    this.sizes = sizes;
    this.ticker = ticker;
    this.ledger =
        new Ledger(
            capacity.policy().create(capacity.amount(), unit != Unit.ENTRIES, sizes),
            new TimingWheel(sizes::instance, length -> sizes.array(Timer.class, length)));
    this.expiry = new Expiry(this, reaper);
  }

  /** What a cache asks of the budget. */
  public record Lease(String name, boolean timed, boolean contested, boolean needsHistory) {}

  /** Opens a cache's account. The caller trims it once the tenant is ready to discard entries. */
  public <K, V> Account<K, V> open(Tenant<K, V> tenant, Lease lease) {
    lock();
    try {
      long emptyBytes = Table.emptyBytes(sizes) + sizes.array(Object.class, WORDS_OF_A_CACHE);
      var share = ledger.open(tenant, lease.name, lease.contested, emptyBytes);
      if (lease.timed) {
        expiry.keepTime();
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
    return expiry.keepsTime() ? ticker.now() : 0;
  }

  /** Under the lock: the latest time that any of its holders has brought. */
  long now() {
    return now;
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

  /** Lets others have the lock. */
  void pause() {
    try {
      unlock();
    } finally {
      lock();
    }
  }

  /** Takes one step towards room, from dead bytes first. Returns false if there is none to take. */
  private boolean freeOne(long excess, int incoming) {
    if (expiry.freeDeadBytes(excess)) {
      return true;
    }
    Node named = ledger.evictor.victim(incoming);
    if (named == null) {
      return false;
    }
    Share<?, ?> share = ledger.shareOf(named);
    if (named instanceof TimedEntry<?, ?> timed && timed.expireBy(now)) {
      expiry.expire(share, timed); // due within the present tick, which the wheel has not reached
    } else {
      ledger.evict(share, (Entry<?, ?>) named);
      seize(share, named, Cause.EVICTED);
    }
    return true;
  }

  /** Has the tenant told, after the lock, that it has overdue entries such as this one. */
  <K, V> void wake(Share<K, V> share, Node overdue) {
    departures = new Departure<>(Cause.OVERDUE, share.tenant, share.own(overdue), departures);
  }

  /** Has the entry unlinked after the lock, or else by its owner. */
  <K, V> void seize(Share<K, V> share, Node uncharged, Cause cause) {
    Entry<K, V> entry = share.own(uncharged);
    var departure = new Departure<>(cause, share.tenant, entry, departures);
    if (entry.claimOrMark(Mark.UNCHARGED)) {
      departures = departure;
    }
  }
}
