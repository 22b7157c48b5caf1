package io.cuckooclock.internal.table;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A segment's entries whose chain was full. The map's trees keep colliding {@code Comparable} keys
 * at O(log n). Changed under the segment's monitor, and read without it.
 *
 * <p>A key that was changed after its put, or that throws, cannot be removed from a map. Its entry
 * stays behind, retired and without a value, until the map is rebuilt: when the live entries are
 * half of those ever added, which also gives back the map's own table.
 */
final class Overflow<K, V> {
  private final ConcurrentHashMap<K, Entry<K, V>> map = new ConcurrentHashMap<>();
  private int live;
  private int added;

  @Nullable Entry<K, V> find(Object key) {
    Entry<K, V> entry = map.get(key);
    return entry == null || entry.isRetired() ? null : entry;
  }

  /**
   * Adds the entries whose key has this hash code and matches. To learn that it lacks a key, a map
   * must compare it with every key of the same hash code, so a probe that equals none meets them
   * all.
   */
  @SuppressWarnings({"ReturnValueIgnored", "EqualsBrokenForNull"})
  void collect(int hashCode, Predicate<Object> matches, List<Entry<K, V>> into) {
    map.containsKey(
        new Object() {
          @Override
          public int hashCode() {
            return hashCode;
          }

          @Override
          public boolean equals(@Nullable Object key) {
            Entry<K, V> entry = key != null && matches.test(key) ? find(key) : null;
            if (entry != null) {
              into.add(entry);
            }
            return false;
          }
        });
  }

  Collection<Entry<K, V>> entries() {
    return map.values();
  }

  void add(Entry<K, V> entry) {
    try {
      map.put(entry.key, entry);
    } catch (Throwable keyFailure) {
      entry.retire(); // the map may have linked it before it called compareTo
      throw keyFailure;
    }
    live++;
    added++;
  }

  /** Removes the entry, and returns the overflow that succeeds this one: null if none is needed. */
  @Nullable Overflow<K, V> without(Entry<K, V> removed) {
    if (--live == 0) {
      return null;
    }
    try {
      map.remove(removed.key, removed);
      return live > added / 2 ? this : rebuiltWithout(removed);
    } catch (Throwable keyFailure) {
      // This may be the reaper or another key's writer, which a broken key must not fail.
      return this;
    }
  }

  private Overflow<K, V> rebuiltWithout(Entry<K, V> removed) {
    added = live; // if a key fails the rebuild, the next attempt is as far off as after a success
    var rebuilt = new Overflow<K, V>();
    for (Entry<K, V> entry : map.values()) {
      if (entry != removed && !entry.isRetired()) {
        if (rebuilt.map.putIfAbsent(entry.key, entry) != null) {
          return this; // changed keys have become equal, and one entry would be lost
        }
      }
    }
    rebuilt.live = live;
    rebuilt.added = live;
    return rebuilt;
  }
}
