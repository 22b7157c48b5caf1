package io.cuckooclock.internal.weighing;

/**
 * Estimates under how many different keys an object has been weighed lately, which is the only sign
 * that entries share it.
 *
 * <p>A slot holds an identity hash and one bit for each key, so the table pins nothing, and putting
 * one entry again and again counts once. Another object that wants the slot takes a bit away, so
 * what is met often stays. Races and collisions lose sightings, and so err towards charging.
 */
final class Sightings {
  private static final int GOLDEN = 0x9e3779b9;
  private static final long[] UNUSED = {};

  private final int slotBits;
  private long[] slots = UNUSED;

  Sightings(int slotBits) {
    this.slotBits = slotBits;
  }

  /** Notes the object under a key, and returns under how many keys it has now been seen. */
  int note(Object object, int keyHash) {
    long[] table = slots;
    if (table.length == 0) {
      table = new long[1 << slotBits];
      slots = table;
    }
    int identity = System.identityHashCode(object);
    int index = (identity * GOLDEN) >>> (Integer.SIZE - slotBits);
    long slot = table[index];
    long neighbour = table[index ^ 1];
    if (!isFor(slot, identity) && (isFor(neighbour, identity) || keys(neighbour) < keys(slot))) {
      index ^= 1;
      slot = neighbour;
    }
    if (!isFor(slot, identity)) {
      if (keys(slot) > 1) {
        table[index] = slot & (slot - 1);
        return 1;
      }
      slot = (long) identity << Integer.SIZE;
    }
    long noted = slot | (1L << ((keyHash * GOLDEN) >>> (Integer.SIZE - 5)));
    if (noted != slot) {
      table[index] = noted;
    }
    return keys(noted);
  }

  private static boolean isFor(long slot, int identity) {
    return (int) (slot >>> Integer.SIZE) == identity;
  }

  private static int keys(long slot) {
    return Integer.bitCount((int) slot);
  }
}
