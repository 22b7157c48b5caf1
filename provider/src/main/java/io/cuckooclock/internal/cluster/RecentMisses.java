package io.cuckooclock.internal.cluster;

/**
 * The last 16,000 or so misses that their threads have not filled, for all caches of a node, in 256
 * KB. A put that fills its thread's miss is a load, and began when the miss did.
 *
 * <p>One table costs less than a list in each of thousands of threads, and keeps no key alive. It
 * takes no lock: a record is its stamp and the exclusive or of its id with that stamp, so one that
 * two threads have torn matches no id. A lost record is safe, as the put then counts as a change.
 */
final class RecentMisses {
  private static final int SETS = 2048;
  private static final int SET_LENGTH = 16;

  private final long[] slots = new long[SETS * SET_LENGTH];

  /** The id of the calling thread's miss of a key. */
  static long id(long cache, long keyDigest) {
    return RecentChanges.id(RecentChanges.id(cache, Thread.currentThread().getId()), keyDigest);
  }

  /** Replaces an earlier record with this id, or else the oldest in its set. */
  void record(long id, long stamp) {
    int first = firstOf(id);
    int chosen = first;
    for (int slot = first; slot < first + SET_LENGTH; slot += 2) {
      if ((slots[slot] ^ slots[slot + 1]) == id) {
        chosen = slot;
        break;
      }
      if (slots[slot] < slots[chosen]) {
        chosen = slot;
      }
    }
    slots[chosen] = stamp;
    slots[chosen + 1] = id ^ stamp;
  }

  /** Erases the record and returns its stamp, or {@link Timeline#NEVER} if there is none. */
  long take(long id) {
    int first = firstOf(id);
    for (int slot = first; slot < first + SET_LENGTH; slot += 2) {
      long stamp = slots[slot];
      if ((stamp ^ slots[slot + 1]) == id) {
        slots[slot] = Timeline.NEVER;
        slots[slot + 1] = 0;
        return stamp;
      }
    }
    return Timeline.NEVER;
  }

  private static int firstOf(long id) {
    return ((int) id & (SETS - 1)) * SET_LENGTH;
  }
}
