package io.cuckooclock.internal.filter;

/**
 * Four 16-bit slots in one {@code long}. A slot is a fingerprint of 12 bits, never 0, above a rank
 * of 4. Slots are packed from the low end, so the highest tells whether there is room.
 */
final class Bucket {
  static final int SLOTS = 4;
  static final int RANK_BITS = 4;
  static final int RANK_MASK = (1 << RANK_BITS) - 1;
  static final int FINGERPRINTS = (1 << 12) - 1;

  private static final long EVERY_SLOT = 0x0001_0001_0001_0001L;
  private static final long TOP_BITS = 0x8000_8000_8000_8000L;
  private static final long FINGERPRINT_BITS = ~(EVERY_SLOT * RANK_MASK);

  private Bucket() {}

  static boolean hasRoom(long bucket) {
    return slot(bucket, SLOTS - 1) == 0;
  }

  static int slot(long bucket, int position) {
    return (char) (bucket >>> (position * Character.SIZE));
  }

  static int rank(long bucket, int position) {
    return slot(bucket, position) & RANK_MASK;
  }

  /** Returns the first position that holds the fingerprint, or {@link #SLOTS}. */
  static int find(long bucket, int fingerprint) {
    long difference = (bucket & FINGERPRINT_BITS) ^ ((EVERY_SLOT * fingerprint) << RANK_BITS);
    // The lowest slot that borrows is the lowest that is zero.
    long matches = (difference - EVERY_SLOT) & ~difference & TOP_BITS;
    return Long.numberOfTrailingZeros(matches) / Character.SIZE;
  }

  /** Adds a slot to a bucket that has room. */
  static long with(long bucket, int slot) {
    return (bucket << Character.SIZE) | slot;
  }

  static long without(long bucket, int position) {
    long newer = (1L << (position * Character.SIZE)) - 1;
    return (bucket & newer) | ((bucket >>> Character.SIZE) & ~newer);
  }

  /**
   * Returns the position of the lowest rank in a full bucket; of equals, {@code preferred} first.
   */
  static int weakest(long bucket, int preferred) {
    int best = Integer.MAX_VALUE;
    for (int position = 0; position < SLOTS; position++) {
      best = Math.min(best, rank(bucket, position) * SLOTS + (position ^ preferred));
    }
    return (best & (SLOTS - 1)) ^ preferred;
  }

  static int size(long bucket) {
    return SLOTS - Long.numberOfLeadingZeros(bucket) / Character.SIZE;
  }

  /** Masks every rank, then keeps so many quarters of it, rounding down. */
  static long faded(long bucket, int mask, int quarters) {
    long ranks = (((bucket & (EVERY_SLOT * mask)) * quarters) >>> 2) & (EVERY_SLOT * RANK_MASK);
    return (bucket & FINGERPRINT_BITS) | ranks;
  }
}
