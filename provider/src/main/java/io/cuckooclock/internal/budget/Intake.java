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

  Verdict charge(Entry<?, ?> entry, int weight, Terms terms, long now) {
    if (terms == Terms.CREATE && share.contested && !pinned) {
      return !overheadUnpaid && budget.lobby.offer(share, entry, weight)
          ? Verdict.STORED
          : chargeWithBatch(entry, weight, now);
    }
    budget.lockFor(entry, now);
    try {
      return chargeLocked(entry, weight, terms);
    } finally {
      budget.unlock();
    }
  }

  /** Charges a new entry after those in the current thread's lane, and opens that anew. */
  private Verdict chargeWithBatch(Entry<?, ?> entry, int weight, long now) {
    boolean waited = budget.lockAsIs(now);
    try {
      budget.room.noteRoomToSpare();
      budget.lobby.visit(waited);
      Verdict verdict = chargeLocked(entry, weight, Terms.CREATE);
      budget.lobby.openLane();
      return verdict;
    } finally {
      budget.unlock();
    }
  }

  private Verdict chargeLocked(Entry<?, ?> entry, int weight, Terms terms) {
    if (overheadUnpaid) {
      overheadUnpaid = false;
    }
    budget.expiry.wakeWheel();
    Verdict verdict = Verdict.STORED;
    if (entry.standing() == Ledger.EVICTABLE
        && terms != Terms.HOLD
        && !share.closed
        && budget.room.couldFit(weight)) {
      ledger.reweigh(share, entry, weight);
      ledger.retime(entry);
    } else {
      ledger.leave(share, entry);
      verdict = admit(entry, weight, terms);
    }
    budget.expiry.setAlarm();
    budget.room.make(0); // for a heavier value, or bookkeeping that has grown
    return verdict;
  }

  /** Makes room before the entry joins the policy, so that a write never evicts itself. */
  private Verdict admit(Entry<?, ?> entry, int weight, Terms terms) {
    if (share.closed) {
      return Verdict.CLOSED;
    }
    entry.setWeight(weight);
    boolean held = pinned || terms == Terms.HOLD;
    if (!held) {
      if (!budget.room.couldFit(weight)) {
        return Verdict.TOO_LARGE;
      }
      long keyHash = share.keyHash(entry.hash);
      if (terms == Terms.SECOND_SIGHTING && !evictor.sight(keyHash)) {
        return Verdict.NOT_ADMITTED;
      }
      double wouldHaveHit = evictor.arrive(entry, keyHash, share.contested);
      if (terms != Terms.UPDATE) {
        share.hitsAtTwiceTheLimit += wouldHaveHit;
      }
      if (!budget.room.make(weight)) {
        return Verdict.TOO_LARGE;
      }
      if (share.closed) { // while making room had released the lock
        return Verdict.CLOSED;
      }
    }
    ledger.enter(share, entry, held ? Ledger.HELD : Ledger.EVICTABLE);
    if (terms == Terms.CREATE || terms == Terms.SECOND_SIGHTING) {
      share.admissions++;
    }
    return Verdict.STORED;
  }
}
