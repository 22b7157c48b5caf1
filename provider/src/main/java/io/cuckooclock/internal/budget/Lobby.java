package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.table.Entry;
import java.util.IntSummaryStatistics;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writers of a full and contended budget charge new entries in batches. The policy's data
 * then moves between cores once for a batch, and not once for each entry.
 *
 * <p>A writer that has had to wait for another gets a {@link Lane}, whose room is set aside from
 * the limit. Its next entries wait there, already visible to readers, and join the policy when the
 * lane is full. The room stays set aside between batches: were it given back, newcomers would fill
 * it without a duel. A lone writer gets no lane, and so the same evictions on every run.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>An open lane's room is free, so the limit holds with its entries counted.
 *   <li>A waiting entry stands as {@link Ledger#OUT}, and is admitted before anyone acts on that.
 *   <li>The alarm rings no later than a waiting entry's deadline, and admits it to the wheel.
 * </ul>
 *
 * <p>The budget's lock guards all but {@link #offer}, and is never released in here.
 */
final class Lobby {
  /** Two for each processor, so that running threads seldom share one; a power of two. */
  private static final int LANES =
      Math.min(
          64, Math.max(8, 2 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors())));

  /** All lanes together take at most one part in this many of the limit. */
  private static final int PARTS_OF_LIMIT = 128;

  /** Bounds the evictions that one batch can cause. */
  private static final long MOST_BYTES_OF_LANE = 64 * 1024;

  /** A shorter batch would not pay for its lane. */
  private static final int SHORTEST_BATCH = 4;

  private final Budget budget;
  private final Ledger ledger;

  /** Null while the lobby is closed. */
  private volatile @Nullable AtomicReferenceArray<@Nullable Lane> lanes;

  /** A bit for each lane whose room is set aside. */
  private long granted;

  private long roomOfLane;
  private long lastVisitor;

  Lobby(Budget budget) {
    this.budget = budget;
    this.ledger = budget.ledger;
  }

  /** The part of the limit that is set aside. */
  long room() {
    return Long.bitCount(granted) * roomOfLane;
  }

  /** Leaves a new entry to be charged later, if the current thread's lane can take it. */
  boolean offer(Share<?, ?> share, Entry<?, ?> entry, int weight) {
    var open = lanes;
    Lane lane = open == null ? null : open.get(ownLane());
    return lane != null && lane.offer(share, entry, weight);
  }

  /** The weights of the share's waiting entries. Looking admits none, and so evicts none. */
  IntSummaryStatistics weightsOf(Share<?, ?> share) {
    var weights = new IntSummaryStatistics();
    var open = lanes;
    for (int index = 0; open != null && index < LANES; index++) {
      Lane lane = open.get(index);
      if (lane != null) {
        lane.forEachWeight(share, weights);
      }
    }
    return weights;
  }

  /**
   * Admits the current thread's lane, before it charges a new entry itself. If it has waited for
   * another writer, room may be set aside for it, which the caller then frees.
   */
  void visit(boolean waited) {
    admit(ownLane());
    long visitor = Thread.currentThread().getId();
    if (waited && visitor != lastVisitor) {
      grantLane();
    }
    lastVisitor = visitor;
  }

  void admitAll() {
    for (long left = granted; left != 0; left &= left - 1) {
      admit(Long.numberOfTrailingZeros(left));
    }
  }

  /** Opens the current thread's lane for another batch, if its room is set aside and free. */
  void openLane() {
    var open = lanes;
    int own = ownLane();
    if (open != null
        && (granted >>> own & 1) != 0
        && open.get(own) == null
        && budget.room.holds()) {
      open.set(own, new Lane(roomOfLane, budget.expiry.alarmTime()));
    }
  }

  /** Admits all and gives the room back. Returns false if the lobby was closed already. */
  boolean close() {
    if (lanes == null) {
      return false;
    }
    admitAll();
    granted = 0;
    lanes = null;
    return true;
  }

  private void grantLane() {
    if (lanes == null) {
      long meanWeight = Math.max(1, ledger.weight() / Math.max(1, ledger.entries()));
      long room = Math.min(Lane.LENGTH * meanWeight, budget.room.limit() / PARTS_OF_LIMIT / LANES);
      roomOfLane = Math.min(room, MOST_BYTES_OF_LANE);
      // Room is set aside only where entries are evicted anyway.
      if (roomOfLane < SHORTEST_BATCH * meanWeight || !budget.room.isEvicting()) {
        return;
      }
      lanes = new AtomicReferenceArray<>(LANES);
    }
    granted |= 1L << ownLane();
  }

  private void admit(int index) {
    var open = lanes;
    Lane lane = open == null ? null : open.get(index);
    if (open == null || lane == null) {
      return;
    }
    lane.seal();
    budget.expiry.wakeWheel();
    // An excess has a thread that is freeing it in steps, and will free this lane's weight too.
    boolean makesRoom = budget.room.holds();
    for (Entry<?, ?> entry; (entry = lane.first()) != null; ) {
      Share<?, ?> share = ledger.shareOf(entry);
      share.hitsAtTwiceTheLimit += ledger.evictor.arrive(entry, share.keyHash(entry.hash), true);
      if (makesRoom) {
        budget.room.makeAtOnce(entry.weight());
      }
      lane.removeFirst(); // before the step that could run out of memory half done
      ledger.enter(share, entry, Ledger.EVICTABLE);
      share.admissions++;
    }
    open.set(index, null);
  }

  private static int ownLane() {
    return (int) Thread.currentThread().getId() & (LANES - 1);
  }
}
