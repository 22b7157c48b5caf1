package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.eviction.Evictor;
import io.cuckooclock.internal.eviction.Node;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One cache's door to its {@link Budget}. Each method takes the budget's lock if it needs it. */
public final class Account<K, V> {
  /** What fences may hold where no budget in bytes gives a measure. */
  private static final long FIXED_FENCE_ALLOWANCE = 4 << 20;

  final Share<K, V> share;

  private final Budget budget;
  private final Ledger ledger;
  private final Evictor evictor;
  private final Intake intake;
  private final boolean pinned;
  private final boolean ordersByHits;

  Account(Budget budget, Share<K, V> share) {
    this.budget = budget;
    this.ledger = budget.ledger;
    this.evictor = ledger.evictor;
    this.share = share;
    this.pinned = budget.unit == Unit.NONE;
    this.intake = new Intake(budget, share);
    this.ordersByHits = evictor.ordersByHits();
  }

  public Budget budget() {
    return budget;
  }

  public Ticker ticker() {
    return budget.ticker;
  }

  /** The time to bring to {@link #charge}: 0 if no entry in the budget can have a deadline. */
  public long timeIfKept() {
    return budget.timeIfKept();
  }

  /** Null if the budget's time is supplied, so that no thread can sleep until a deadline. */
  public @Nullable Reaper reaper() {
    return budget.expiry.reaper;
  }

  /** Whether weights are bytes; otherwise each is 1. */
  public boolean weighsBytes() {
    return budget.unit != Unit.ENTRIES;
  }

  /** No heavier entry can fit, so weighing may stop there. */
  public int maxWeight() {
    return (int) Math.min(budget.room.limit(), Integer.MAX_VALUE - 1);
  }

  /** Whether {@link #recordHit} does more than set the hit bit. */
  public boolean ordersByHits() {
    return ordersByHits;
  }

  public void recordHit(Entry<K, V> entry) {
    if (ordersByHits) {
      touch(entry);
    } else {
      entry.markHit();
    }
  }

  /** Charges an entry that the caller owns at a new weight and deadline, and makes room for it. */
  public ChargeResult charge(Entry<K, V> entry, int weight, ChargeKind kind, long now) {
    return intake.charge(entry, weight, kind, now);
  }

  /** Uncharges an entry that the caller owns, if it is charged. */
  public void uncharge(Entry<K, V> entry) {
    budget.lockFor(entry, 0);
    try {
      ledger.leave(share, entry);
    } finally {
      budget.unlock();
    }
  }

  public boolean isCharged(Entry<K, V> entry) {
    budget.lockFor(entry, 0);
    try {
      return entry.state() != Ledger.OUT;
    } finally {
      budget.unlock();
    }
  }

  /** For a reader that has brought the entry's deadline forward. */
  public void reschedule(Entry<K, V> entry, long now) {
    budget.lockFor(entry, now);
    try {
      ledger.reschedule(entry);
      budget.expiry.setAlarm();
      budget.room.evictToFit(0); // the wheel may have grown
    } finally {
      budget.unlock();
    }
  }

  /** Makes an entry that was charged with {@link ChargeKind#HOLD} evictable. */
  public void endHold(Entry<K, V> entry) {
    budget.lockAsIs(0);
    try {
      if (entry.state() == Ledger.HELD && !pinned && !share.closed) {
        ledger.leave(share, entry);
        evictor.arrive(entry, share.keyHash(entry.hash), share.adaptive);
        ledger.enter(share, entry, Ledger.EVICTABLE);
      }
    } finally {
      budget.unlock();
    }
  }

  /**
   * Uncharges and claims the next entry whose expiry is yet to be announced. One that is claimed is
   * left to its owner. After a null, the tenant is told again when there are more.
   */
  public @Nullable Entry<K, V> takeOverdue() {
    while (true) {
      budget.lockAsIs(0);
      try {
        Node next = share.overdue.head();
        if (next == null) {
          share.notifying = false;
          return null;
        }
        Entry<K, V> entry = share.own(next);
        ledger.leave(share, entry);
        if (entry.claimOrMark(Mark.UNCHARGED)) {
          return entry;
        }
      } finally {
        budget.unlock();
      }
    }
  }

  /** For a tenant that failed to take its overdue entries: the next expiry tells it again. */
  public void giveUpOverdue() {
    budget.lockAsIs(0);
    try {
      share.notifying = false;
    } finally {
      budget.unlock();
    }
  }

  /** Expires what is due by the last whole tick, where no reaper does. */
  public void reapIfUnattended() {
    if (budget.expiry.reaper == null && budget.expiry.keepsTime()) {
      budget.expiry.reapAll(false);
    }
  }

  /** Expires all that is due by now. */
  public void reap() {
    budget.expiry.reapAll(true);
  }

  /** Charges, or with a negative amount refunds, bookkeeping. The next charge or trim pays. */
  public void addOverhead(long bytes) {
    share.overhead.addAndGet(bytes);
    budget.room.overhead.addAndGet(bytes);
    if (bytes > 0) {
      intake.overheadUnpaid = true;
    }
  }

  public void addHoldBytes(long bytes) {
    budget.room.holdBytes.addAndGet(bytes);
    addOverhead(bytes);
  }

  public void addFenceBytes(long bytes) {
    budget.room.fenceBytes.addAndGet(bytes);
    addOverhead(bytes);
  }

  /** Whether the fences of all caches in the budget hold more than a tenth of it. */
  public boolean fencesExceedAllowance() {
    long allowance = budget.unit == Unit.BYTES ? budget.room.limit() / 10 : FIXED_FENCE_ALLOWANCE;
    return budget.room.fenceBytes.get() > allowance;
  }

  /** For a write that stored nothing, but whose placeholder may have grown the table. */
  public void settleOverhead(long now) {
    if (intake.overheadUnpaid) {
      trim(now);
    }
  }

  /** Evicts until the budget holds. */
  public void trim(long now) {
    intake.overheadUnpaid = false;
    budget.trim(now);
  }

  public boolean remembers(int hash) {
    budget.lockAsIs(0);
    try {
      return evictor.remembers(share.keyHash(hash));
    } finally {
      budget.unlock();
    }
  }

  public void forget(int hash) {
    budget.lockAsIs(0);
    try {
      evictor.forget(share.keyHash(hash));
    } finally {
      budget.unlock();
    }
  }

  /** For a cache that has been emptied: all its keys start afresh. */
  public void forgetAll() {
    budget.lock();
    try {
      share.changeSalt();
      budget.expiry.cancelIdleAlarm();
    } finally {
      budget.unlock();
    }
  }

  /** Refuses every later charge. The caller then uncharges what the cache holds. */
  public void close() {
    budget.lock();
    try {
      ledger.close(share);
      budget.expiry.cancelIdleAlarm();
    } finally {
      budget.unlock();
    }
  }

  public Reading read() {
    return readTogether(List.of(this)).get(0);
  }

  /** Reads accounts of one budget at one moment, so that their sum keeps to it as bytes move. */
  public static List<Reading> readTogether(List<? extends Account<?, ?>> accounts) {
    Account<?, ?> first = accounts.get(0);
    List<Reading> readings = new ArrayList<>(accounts.size());
    first.budget.lockAsIs(0);
    try {
      for (Account<?, ?> account : accounts) {
        readings.add(account.reading());
      }
      return readings;
    } finally {
      first.budget.unlock();
    }
  }

  private Reading reading() {
    IntSummaryStatistics waiting = budget.writeBuffer.weightsOf(share);
    long bytes = share.overhead.get() + (weighsBytes() ? share.weight + waiting.getSum() : 0);
    return new Reading(
        share.entries + waiting.getCount(),
        share.closed ? bytes : bytes + share.fixedBytes + partOfCommonBytes(),
        share.admissions + waiting.getCount(),
        evictor.estimatesTwiceTheCapacity() ? share.hitsAtTwiceTheLimit : Double.NaN);
  }

  /** By entries, as the filter and the policy grow with them; rounded down, to stay in budget. */
  private long partOfCommonBytes() {
    return ledger.entries() == 0
        ? budget.room.commonBytes() / ledger.openShares()
        : (long) (budget.room.commonBytes() * ((double) share.entries / ledger.entries()));
  }

  private void touch(Entry<K, V> entry) {
    budget.lock();
    try {
      if (entry.state() == Ledger.EVICTABLE) {
        evictor.touch(entry);
        budget.room.evictToFit(0); // the policy may have grown
      }
    } finally {
      budget.unlock();
    }
  }
}
