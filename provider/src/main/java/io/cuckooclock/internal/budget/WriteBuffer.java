package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.table.Entry;
import java.util.IntSummaryStatistics;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writers of a full and contended budget charge new entries in batches. The policy's data
 * then moves between cores once for a batch, and not once for each entry.
 *
 * <p>A writer that has had to wait for another gets a {@link Stripe}, whose room is set aside from
 * the limit. Its next entries wait there, already visible to readers, and join the policy when the
 * stripe is full. The room stays set aside between batches: were it given back, newcomers would
 * fill it without facing a victim. A lone writer gets no stripe, and so the same evictions on every
 * run.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>An open stripe's room is free, so the limit holds with its entries counted.
 *   <li>A waiting entry stands as {@link Ledger#OUT}, and is admitted before anyone acts on that.
 *   <li>The alarm rings no later than a waiting entry's deadline, and admits it to the wheel.
 * </ul>
 *
 * <p>The budget's lock guards all but {@link #offer}, and is never released in here.
 */
final class WriteBuffer {
  /** Two for each processor, so that running threads seldom share one; a power of two. */
  private static final int STRIPES =
      Math.min(
          64, Math.max(8, 2 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors())));

  /** All stripes together take at most one part in this many of the limit. */
  private static final int PARTS_OF_LIMIT = 128;

  /** Bounds the evictions that one batch can cause. */
  private static final long MOST_BYTES_OF_STRIPE = 64 * 1024;

  /** A shorter batch would not pay for its stripe. */
  private static final int SHORTEST_BATCH = 4;

  private final Budget budget;
  private final Ledger ledger;

  /** Null while the write buffer is closed. */
  private volatile @Nullable AtomicReferenceArray<@Nullable Stripe> stripes;

  /** A bit for each stripe whose room is set aside. */
  private long granted;

  private long roomOfStripe;
  private long lastVisitor;

  WriteBuffer(Budget budget) {
    this.budget = budget;
    this.ledger = budget.ledger;
  }

  /** The part of the limit that is set aside. */
  long room() {
    return Long.bitCount(granted) * roomOfStripe;
  }

  /** Leaves a new entry to be charged later, if the current thread's stripe can take it. */
  boolean offer(Share<?, ?> share, Entry<?, ?> entry, int weight) {
    var open = stripes;
    Stripe stripe = open == null ? null : open.get(ownStripe());
    return stripe != null && stripe.offer(share, entry, weight);
  }

  /** The weights of the share's waiting entries. Looking admits none, and so evicts none. */
  IntSummaryStatistics weightsOf(Share<?, ?> share) {
    var weights = new IntSummaryStatistics();
    var open = stripes;
    for (int index = 0; open != null && index < STRIPES; index++) {
      Stripe stripe = open.get(index);
      if (stripe != null) {
        stripe.forEachWeight(share, weights);
      }
    }
    return weights;
  }

  /**
   * Admits the current thread's stripe, before it charges a new entry itself. If it has waited for
   * another writer, room may be set aside for it, which the caller then frees.
   */
  void visit(boolean waited) {
    admit(ownStripe());
    long visitor = Thread.currentThread().getId();
    if (waited && visitor != lastVisitor) {
      grantStripe();
    }
    lastVisitor = visitor;
  }

  void admitAll() {
    for (long left = granted; left != 0; left &= left - 1) {
      admit(Long.numberOfTrailingZeros(left));
    }
  }

  /** Opens the current thread's stripe for another batch, if its room is set aside and free. */
  void openStripe() {
    var open = stripes;
    int own = ownStripe();
    if (open != null
        && (granted >>> own & 1) != 0
        && open.get(own) == null
        && budget.room.holds()) {
      open.set(own, new Stripe(roomOfStripe, budget.expiry.alarmTime()));
    }
  }

  /** Admits all and gives the room back. Returns false if the write buffer was closed already. */
  boolean close() {
    if (stripes == null) {
      return false;
    }
    admitAll();
    granted = 0;
    stripes = null;
    return true;
  }

  private void grantStripe() {
    if (stripes == null) {
      long meanWeight = Math.max(1, ledger.weight() / Math.max(1, ledger.entries()));
      long room =
          Math.min(Stripe.LENGTH * meanWeight, budget.room.limit() / PARTS_OF_LIMIT / STRIPES);
      roomOfStripe = Math.min(room, MOST_BYTES_OF_STRIPE);
      // Room is set aside only where entries are evicted anyway.
      if (roomOfStripe < SHORTEST_BATCH * meanWeight || !budget.room.isEvicting()) {
        return;
      }
      stripes = new AtomicReferenceArray<>(STRIPES);
    }
    granted |= 1L << ownStripe();
  }

  private void admit(int index) {
    var open = stripes;
    Stripe stripe = open == null ? null : open.get(index);
    if (open == null || stripe == null) {
      return;
    }
    stripe.seal();
    budget.expiry.wakeWheel();
    // An excess has a thread that is freeing it in steps, and will free this stripe's weight too.
    boolean makesRoom = budget.room.holds();
    for (Entry<?, ?> entry; (entry = stripe.first()) != null; ) {
      Share<?, ?> share = ledger.shareOf(entry);
      share.hitsAtTwiceTheLimit += ledger.evictor.arrive(entry, share.keyHash(entry.hash), true);
      if (makesRoom) {
        budget.room.evictAtOnce(entry.weight());
      }
      stripe.removeFirst(); // before the step that could run out of memory half done
      ledger.enter(share, entry, Ledger.EVICTABLE);
      share.admissions++;
    }
    open.set(index, null);
  }

  private static int ownStripe() {
    return (int) Thread.currentThread().getId() & (STRIPES - 1);
  }
}
