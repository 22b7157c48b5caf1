package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.objects.Layout;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;

/**
 * Finds a cache's keys by the hash that travels, for those whose hash code on this JVM is another,
 * such as enums. It holds hashes only, and so keeps no key alive.
 */
final class KeyIndex {
  /** A node of the map, its boxed pair, and on average half of an index node. */
  static final int BYTES_PER_KEY =
      (int)
          (3 * Layout.current().instanceSize(3, 0) / 2 + Layout.current().instanceSize(Long.class));

  /** Counts the keys with each pair of hashes. The travelling one is the high half, so it sorts. */
  private final ConcurrentSkipListMap<Long, Integer> counts = new ConcurrentSkipListMap<>();

  /** Counts a key in, with 1, or out, with -1. */
  void count(int portableHash, int hashCode, int change) {
    counts.compute(
        pair(portableHash, hashCode),
        (pair, before) -> {
          int count = (before == null ? 0 : before) + change;
          return count > 0 ? count : null;
        });
  }

  boolean isEmpty() {
    return counts.isEmpty();
  }

  void forEachHashCode(int portableHash, IntConsumer action) {
    if (!counts.isEmpty()) {
      counts
          .subMap(pair(portableHash, 0), true, pair(portableHash, -1), true)
          .keySet()
          .forEach(pair -> action.accept(pair.intValue()));
    }
  }

  private static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }
}
