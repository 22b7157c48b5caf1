package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.budget.PendingRemoval.Cause;
import io.cuckooclock.internal.eviction.Node;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A budget's limit, what counts against it, and the freeing of entries that keeps it. The budget's
 * lock guards all but the overheads.
 */
final class Room {
  /** At least what the table and the policy need for a first entry. */
  private static final int BOOKKEEPING_OF_ONE_ENTRY = 1024;

  /** The sum of the shares' overheads. */
  final AtomicLong overhead = new AtomicLong();

  // The parts of the overhead that guards take, and that no eviction can free.
  final AtomicLong fenceBytes = new AtomicLong();
  final AtomicLong holdBytes = new AtomicLong();

  private final Budget budget;
  private final Ledger ledger;
  private final boolean inBytes;

  /** Written under the lock. */
  private volatile long limit;

  /** Room promised to writers that are still evicting, so that others cannot take it meanwhile. */
  private long reserved;

  private boolean historyRequired;
  private boolean evicting;

  Room(Budget budget, long limit) {
    this.budget = budget;
    this.ledger = budget.ledger;
    this.inBytes = budget.unit == Unit.BYTES;
    this.limit = limit;
  }

  long limit() {
    return limit;
  }

  /** The caller then makes room. */
  void resize(long newLimit) {
    stopEvicting();
    limit = newLimit;
    ledger.evictor.resize(newLimit);
  }

  /** Has a history kept even in an empty budget. */
  void requireHistory() {
    historyRequired = true;
    ledger.evictor.requireHistory();
  }

  /** Whether the weight would fit if all that can be evicted were. */
  boolean couldFit(int weight) {
    long room = limit - ledger.heldWeight();
    if (inBytes) {
      room -= ledger.fixedBytes() + BOOKKEEPING_OF_ONE_ENTRY;
      room -= ledger.wheel.leastBytes(budget.expiry.keepsTime());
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
  boolean evictToFit(int incoming) {
    reserved += incoming;
    try {
      int steps = 0;
      for (long excess; (excess = excess()) > 0; ) {
        boolean progress = freeOne(excess, incoming) || stopEvicting();
        if (!progress && !budget.hasRemovals()) {
          return used() + incoming <= limit;
        }
        // With nothing left to evict, unlinking may still shrink the tables.
        if (!progress || ++steps % Budget.STEPS_PER_HOLD == 0) {
          budget.pause();
        }
      }
      return true;
    } finally {
      reserved -= incoming;
    }
  }

  /** As {@link #evictToFit}, for a small weight and in one hold of the lock. */
  void evictAtOnce(int incoming) {
    long excess = excess() + incoming;
    while (excess > 0 && freeOne(excess, incoming)) {
      excess = excess() + incoming;
    }
  }

  /** Whether all room that is promised is free. */
  boolean holds() {
    return excess() <= 0;
  }

  /** Whether the limit has cost an entry since the budget last had room to spare. */
  boolean isEvicting() {
    return evicting;
  }

  /** Gives the write buffer's room back once a quarter of the budget is free. */
  void noteRoomToSpare() {
    if (evicting && used() < limit - limit / 4) {
      stopEvicting();
    }
  }

  /** The bytes that belong to no one cache. */
  long commonBytes() {
    return ledger.evictor.bytes() + ledger.wheel.bytes();
  }

  /** What counts against the limit. */
  long used() {
    return inBytes
        ? ledger.weight() + ledger.fixedBytes() + overhead.get() + commonBytes()
        : ledger.weight();
  }

  /** Returns whether that has freed any room. */
  private boolean stopEvicting() {
    boolean freed = budget.writeBuffer.close();
    evicting = false;
    return freed;
  }

  private long excess() {
    return used() + reserved + budget.writeBuffer.room() - limit;
  }

  /** Takes one step towards room, from dead bytes first. Returns false if there is none to take. */
  private boolean freeOne(long excess, int incoming) {
    if (budget.expiry.freeDeadBytes(excess)) {
      return true;
    }
    Node named = ledger.evictor.victim(incoming);
    if (named == null) {
      return false;
    }
    Share<?, ?> share = ledger.shareOf(named);
    if (named instanceof TimedEntry<?, ?> timed && timed.expireBy(budget.now())) {
      // Due within the present tick, which the wheel has not reached.
      budget.expiry.expire(share, timed);
    } else {
      ledger.evict(share, (Entry<?, ?>) named);
      evicting = true;
      budget.seize(share, named, Cause.EVICTED);
    }
    return true;
  }
}
