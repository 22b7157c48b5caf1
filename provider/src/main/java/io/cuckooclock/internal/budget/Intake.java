package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.eviction.Evictor;
import io.cuckooclock.internal.table.Entry;

/** Charges one cache's writes: decides whether each may be stored, and makes room for it. */
final class Intake {
  /** Whether the cache's bookkeeping has grown since room was last made for it. */
  volatile boolean overheadUnpaid;

  private final Budget budget;
  private final Ledger ledger;
  private final Evictor evictor;
  private final Share<?, ?> share;
  private final boolean pinned;

  Intake(Budget budget, Share<?, ?> share) {
    this.budget = budget;
    this.ledger = budget.ledger;
    this.evictor = ledger.evictor;
    this.share = share;
    this.pinned = budget.unit == Unit.NONE;
  }

  ChargeResult charge(Entry<?, ?> entry, int weight, ChargeKind kind, long now) {
    if (kind == ChargeKind.CREATE && share.adaptive && !pinned) {
      return !overheadUnpaid && budget.writeBuffer.offer(share, entry, weight)
          ? ChargeResult.STORED
          : chargeWithBatch(entry, weight, now);
    }
    budget.lockFor(entry, now);
    try {
      return chargeLocked(entry, weight, kind);
    } finally {
      budget.unlock();
    }
  }

  /** Charges a new entry after those in the current thread's stripe, and opens that anew. */
  private ChargeResult chargeWithBatch(Entry<?, ?> entry, int weight, long now) {
    boolean waited = budget.lockAsIs(now);
    try {
      budget.room.noteRoomToSpare();
      budget.writeBuffer.visit(waited);
      ChargeResult result = chargeLocked(entry, weight, ChargeKind.CREATE);
      budget.writeBuffer.openStripe();
      return result;
    } finally {
      budget.unlock();
    }
  }

  private ChargeResult chargeLocked(Entry<?, ?> entry, int weight, ChargeKind kind) {
    if (overheadUnpaid) {
      overheadUnpaid = false;
    }
    budget.expiry.wakeWheel();
    ChargeResult result = ChargeResult.STORED;
    if (entry.state() == Ledger.EVICTABLE
        && kind != ChargeKind.HOLD
        && !share.closed
        && budget.room.couldFit(weight)) {
      ledger.reweigh(share, entry, weight);
      ledger.reschedule(entry);
    } else {
      ledger.leave(share, entry);
      result = admit(entry, weight, kind);
    }
    budget.expiry.setAlarm();
    budget.room.evictToFit(0); // for a heavier value, or bookkeeping that has grown
    return result;
  }

  /** Makes room before the entry joins the policy, so that a write never evicts itself. */
  private ChargeResult admit(Entry<?, ?> entry, int weight, ChargeKind kind) {
    if (share.closed) {
      return ChargeResult.CLOSED;
    }
    entry.setWeight(weight);
    boolean held = pinned || kind == ChargeKind.HOLD;
    if (!held) {
      if (!budget.room.couldFit(weight)) {
        return ChargeResult.TOO_LARGE;
      }
      long keyHash = share.keyHash(entry.hash);
      if (kind == ChargeKind.SECOND_SIGHTING && !evictor.sight(keyHash)) {
        return ChargeResult.NOT_ADMITTED;
      }
      double wouldHaveHit = evictor.arrive(entry, keyHash, share.adaptive);
      if (kind != ChargeKind.UPDATE) {
        share.hitsAtTwiceTheLimit += wouldHaveHit;
      }
      if (!budget.room.evictToFit(weight)) {
        return ChargeResult.TOO_LARGE;
      }
      if (share.closed) { // while making room had released the lock
        return ChargeResult.CLOSED;
      }
    }
    ledger.enter(share, entry, held ? Ledger.HELD : Ledger.EVICTABLE);
    if (kind == ChargeKind.CREATE || kind == ChargeKind.SECOND_SIGHTING) {
      share.admissions++;
    }
    return ChargeResult.STORED;
  }
}
