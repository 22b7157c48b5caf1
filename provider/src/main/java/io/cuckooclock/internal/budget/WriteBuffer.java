package io.cuckooclock.internal.budget;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.support.Striping;
import io.cuckooclock.internal.table.Entry;
import java.util.IntSummaryStatistics;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writers of a full and contended budget charge new entries in batches. The policy's data
 * then moves between cores once for a batch, and not once for each entry.
 *
 * <p>A writer that has had to wait for another is granted a {@link Stripe}, whose room is set aside
 * from the limit. Its next entries wait there, already visible to readers, until the budget drains
 * the stripe. The room stays set aside between batches: were it given back, new entries would fill
 * it without having to beat a victim. A lone writer gets no stripe, and so the same evictions on
 * every run.
 *
 * <ul>
 *   <li>An open stripe's room is free, so the limit holds with its entries counted.
 *   <li>A waiting entry is {@link EntryState#UNCHARGED}, so whoever finds that state looks here
 *       too.
 *   <li>The alarm rings no later than a waiting entry's deadline, and drains it into the wheel.
 * </ul>
 *
 * <p>The budget's lock guards all but {@link #offer}.
 */
final class WriteBuffer {
  /** All stripes together take at most one part in this many of the limit. */
  private static final int PARTS_OF_LIMIT = 128;

  /** Bounds the evictions that one batch can cause. */
  private static final long MOST_BYTES_OF_STRIPE = 64 * 1024;

  /** A shorter batch would not pay for its stripe. */
  private static final int SHORTEST_BATCH = 4;

  /** Null while no stripe is granted. */
  private volatile @Nullable AtomicReferenceArray<@Nullable Stripe> stripes;

  private long granted;
  private long roomOfStripe;
  private long lastWriter;

  /** A bit for each stripe whose room is set aside. */
  long granted() {
    return granted;
  }

  /** The part of the limit that is set aside. */
  long room() {
    return Long.bitCount(granted) * roomOfStripe;
  }

  /** Leaves a new entry to be charged later, if the current thread's stripe can take it. */
  boolean offer(Account<?, ?> account, Entry<?, ?> entry, int weight) {
    Stripe stripe = stripe(Striping.ofCurrentThread());
    return stripe != null && stripe.offer(account, entry, weight);
  }

  @Nullable Stripe stripe(int index) {
    var all = stripes;
    return all == null ? null : all.get(index);
  }

  @Nullable Stripe stripeOf(Entry<?, ?> entry) {
    for (long left = granted; left != 0; left &= left - 1) {
      Stripe stripe = stripe(Long.numberOfTrailingZeros(left));
      if (stripe != null && stripe.contains(entry)) {
        return stripe;
      }
    }
    return null;
  }

  /** The weights of the account's waiting entries. */
  IntSummaryStatistics weightsOf(Account<?, ?> account) {
    var weights = new IntSummaryStatistics();
    for (long left = granted; left != 0; left &= left - 1) {
      Stripe stripe = stripe(Long.numberOfTrailingZeros(left));
      if (stripe != null) {
        stripe.forEachWeight(account, weights);
      }
    }
    return weights;
  }

  /** Notes the current thread as the latest writer, and returns whether another was before it. */
  boolean noteWriter() {
    long before = lastWriter;
    lastWriter = Thread.currentThread().getId();
    return lastWriter != before;
  }

  /** Sets room aside for the current thread, if the limit is large enough. The caller frees it. */
  void grantStripe(long meanWeight, long limit) {
    if (stripes == null) {
      long room = Math.min(Stripe.LENGTH * meanWeight, limit / PARTS_OF_LIMIT / Striping.STRIPES);
      roomOfStripe = Math.min(room, MOST_BYTES_OF_STRIPE);
      if (roomOfStripe < SHORTEST_BATCH * meanWeight) {
        return;
      }
      stripes = new AtomicReferenceArray<>(Striping.STRIPES);
    }
    granted |= 1L << Striping.ofCurrentThread();
  }

  /** Starts the current thread's next batch, if it was granted a stripe and that is drained. */
  void openStripe(long earliestDeadline) {
    int own = Striping.ofCurrentThread();
    if ((granted >>> own & 1) != 0 && stripe(own) == null) {
      requireNonNull(stripes).set(own, new Stripe(roomOfStripe, earliestDeadline));
    }
  }

  void discardDrained(int index) {
    requireNonNull(stripes).set(index, null);
  }

  /** Gives all room back, once every stripe is drained. */
  void revokeAll() {
    granted = 0;
    stripes = null;
  }
}
