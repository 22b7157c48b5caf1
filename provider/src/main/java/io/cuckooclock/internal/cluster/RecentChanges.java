package io.cuckooclock.internal.cluster;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * When the last 57,000 or so remote changes arrived, for all caches of a node, in 512 KB. A load
 * that began before its key's change arrived must not be stored.
 *
 * <p>A key belongs to one set of seven records, each a tag and a stamp. A new record pushes out the
 * set's oldest, whose stamp becomes the set's floor: any key of the set may have changed as late as
 * that. So forgetting, like two keys with one tag, refuses a good load and never admits a stale
 * one.
 *
 * <p>Readers take no lock. The floor rises before a record is overwritten, so a reader must ask for
 * {@link #forgottenAt} after {@link #changedAt}.
 */
final class RecentChanges {
  private static final int SETS = 8192;
  private static final int SET_LENGTH = 8;

  /** Microseconds for 35 years. */
  private static final long STAMP = (1L << 50) - 1;

  /** Each set is its floor, then its records. */
  private final AtomicLongArray slots = new AtomicLongArray(SETS * SET_LENGTH);

  /** The id of a key: well mixed, as its low bits choose the set and its high bits are the tag. */
  static long id(long cache, long key) {
    long mixed = (cache + key) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
    return mixed ^ (mixed >>> 32);
  }

  /** The id under which a cache's clear is recorded. No key's hash is so large. */
  static long idOfClear(long cache) {
    return id(cache, 1L << Integer.SIZE);
  }

  synchronized void record(long id, long stamp) {
    int floor = floorOf(id);
    int oldest = floor + 1;
    for (int slot = floor + 1; slot < floor + SET_LENGTH; slot++) {
      long record = slots.get(slot);
      if (hasTag(record, id)) {
        slots.set(slot, (id & ~STAMP) | Math.max(stamp, record & STAMP));
        return;
      }
      if ((record & STAMP) < (slots.get(oldest) & STAMP)) {
        oldest = slot;
      }
    }
    slots.set(floor, Math.max(slots.get(floor), slots.get(oldest) & STAMP));
    slots.set(oldest, (id & ~STAMP) | stamp);
  }

  /** Returns the stamp of the key's last change, if it is still recorded. */
  long changedAt(long id) {
    int floor = floorOf(id);
    for (int slot = floor + 1; slot < floor + SET_LENGTH; slot++) {
      long record = slots.get(slot);
      if (hasTag(record, id)) {
        return record & STAMP;
      }
    }
    return Timeline.NEVER;
  }

  /** Returns the latest stamp that a change of the key can have which is no longer recorded. */
  long forgottenAt(long id) {
    return slots.get(floorOf(id));
  }

  private static boolean hasTag(long record, long id) {
    return ((record ^ id) & ~STAMP) == 0;
  }

  private static int floorOf(long id) {
    return ((int) id & (SETS - 1)) * SET_LENGTH;
  }
}
