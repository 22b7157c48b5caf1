package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.budget.PendingRemoval.Cause;
import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.eviction.Node;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.expiry.TimingWheel;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A limit that one or more caches share, with one eviction policy and one timing wheel. Caches use
 * it through an {@link Account}; {@link Room} keeps the limit, {@link Expiry} the time, and this
 * class the lock.
 *
 * <p>One lock guards it all. No user code runs under the lock, and no table's lock is held with it:
 * an entry that must go is uncharged and claimed under the lock, and unlinked by {@link #unlock}.
 * If the entry is claimed already, its owner gets a mark and finishes the job, so nothing here
 * waits for a key. Each hold frees a bounded number of entries; larger jobs take several holds.
 */
public final class Budget {
  static final int STEPS_PER_HOLD = 64;

  /** What a cache's own objects hold beside its table, in references: 2 KB, as measured. */
  private static final int WORDS_OF_A_CACHE = 500;

  private static final AtomicLong NUMBERS = new AtomicLong();

  final Ledger ledger;
  final Unit unit;
  final Ticker ticker;
  final HeapSizes sizes;
  final Expiry expiry;
  final Room room;
  final WriteBuffer writeBuffer;

  private final long number = NUMBERS.incrementAndGet();
  private final BudgetLock lock = new BudgetLock();
  private @Nullable PendingRemoval<?, ?> removals;

  private long now;

  /**
   * @param reaper null if the ticker does not follow real time; then writes free expired entries
   */
  public Budget(Capacity capacity, HeapSizes sizes, Ticker ticker, @Nullable Reaper reaper) {
    this.unit = capacity.unit();
    this.sizes = sizes;
    this.ticker = ticker;
    this.ledger =
        new Ledger(
            capacity.policy().create(capacity.amount(), unit != Unit.ENTRIES, sizes),
            new TimingWheel(sizes::instance, sizes::array));
    this.expiry = new Expiry(this, reaper);
    this.room = new Room(this, capacity.amount());
    this.writeBuffer = new WriteBuffer(this);
  }

  /** What a cache asks of the budget. */
  public record Lease(String name, boolean timed, boolean adaptive, boolean needsHistory) {}

  /** Opens a cache's account. The caller trims it once the tenant is ready to discard entries. */
  public <K, V> Account<K, V> open(Tenant<K, V> tenant, Lease lease) {
    lock();
    try {
      long emptyBytes = Table.emptyBytes(sizes) + sizes.array(Object.class, WORDS_OF_A_CACHE);
      var share = ledger.open(tenant, lease.name, lease.adaptive, emptyBytes);
      if (lease.timed) {
        expiry.keepTime();
      }
      if (lease.needsHistory && unit != Unit.NONE) {
        room.requireHistory();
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
      room.resize(newLimit);
      tenants = ledger.tenants();
    } finally {
      unlock();
    }
    tenants.forEach(Tenant::onResize);
    trim(time);
  }

  public Reading.Shared read() {
    lockAsIs(0);
    try {
      var evictor = ledger.evictor;
      return new Reading.Shared(
          number,
          unit,
          room.limit(),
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
      room.evictToFit(0);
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

  /** Takes the lock, and charges what waits in the write buffer. */
  void lock() {
    lock(0);
  }

  void lock(long time) {
    lockAsIs(time);
    admitOrUnlock();
  }

  /** As {@link #lock}, for a caller that looks at this entry alone. */
  void lockFor(Entry<?, ?> entry, long time) {
    lockAsIs(time);
    if (entry.state() == Ledger.OUT) {
      admitOrUnlock();
    }
  }

  /**
   * Takes the lock, and leaves the write buffer alone. Returns whether another thread had the lock.
   */
  boolean lockAsIs(long time) {
    boolean waited = lock.lock();
    if (time > now) {
      now = time;
    }
    return waited;
  }

  private void admitOrUnlock() {
    try {
      writeBuffer.admitAll();
    } catch (Throwable outOfMemory) {
      unlock();
      throw outOfMemory;
    }
  }

  /** Releases the lock, then takes the entries that were seized under it out of their tables. */
  void unlock() {
    PendingRemoval<?, ?> seized = removals;
    removals = null;
    lock.unlock();
    PendingRemoval.completeAll(seized);
  }

  /** Whether entries wait to be unlinked when the lock is released. */
  boolean hasRemovals() {
    return removals != null;
  }

  /** Lets others have the lock. */
  void pause() {
    try {
      unlock();
    } finally {
      lockAsIs(0);
    }
  }

  /** Has the tenant told, after the lock, that it has overdue entries such as this one. */
  <K, V> void wake(Share<K, V> share, Node overdue) {
    removals = new PendingRemoval<>(Cause.OVERDUE, share.tenant, share.own(overdue), removals);
  }

  /** Has the entry unlinked after the lock, or else by its owner. */
  <K, V> void seize(Share<K, V> share, Node uncharged, Cause cause) {
    Entry<K, V> entry = share.own(uncharged);
    var removal = new PendingRemoval<>(cause, share.tenant, entry, removals);
    if (entry.claimOrMark(Mark.UNCHARGED)) {
      removals = removal;
    }
  }
}
