package io.cuckooclock.internal.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One range of hashes: an array of chains, each sorted by hash. Writers hold its monitor.
 *
 * <p>A resize never reorders entries. It joins the chains that will share a bucket, publishes a new
 * array that points into them, and only then cuts them at the new boundaries. A reader of the new
 * array stops at the first greater hash, cut or not. A reader of the old array can be cut off from
 * its key, so on a miss it checks that the array is still the same.
 */
final class Segment<K, V> {
  /** Hashes within a segment, as positions from 0. */
  static final int POSITIONS = 1 << (Integer.SIZE - Table.SEGMENT_BITS);

  private static final int LONGEST_CHAIN = 16;
  private static final int FIRST_LENGTH = 4;
  private static final Entry<?, ?>[] EMPTY = new Entry<?, ?>[1];
  private static final VarHandle BUCKET = MethodHandles.arrayElementVarHandle(Entry[].class);

  private final Meter meter;
  private volatile Entry<?, ?>[] buckets = EMPTY;
  private volatile @Nullable Overflow<K, V> overflow;

  /** Of every key ever added. Written before its entry is linked, and read after one is found. */
  private volatile int keyKinds;

  /** Entries in chains, so not those in the overflow. */
  private int chained;

  Segment(Meter meter) {
    this.meter = meter;
  }

  static int position(int hash) {
    return hash & (POSITIONS - 1);
  }

  /** Free of loops for the first two of a chain, as fewer instructions let more lookups overlap. */
  @Nullable Entry<K, V> find(Object key, int hash) {
    Entry<?, ?>[] array = buckets;
    Entry<K, V> entry = head(array, index(hash, array));
    if (entry != null) {
      // A quarter of random keys are second in their chain. With both loaded, this choice compiles
      // to a conditional move, and so is never mispredicted.
      Entry<K, V> second = entry.chain();
      entry = entry.hash < hash ? second : entry;
    }
    return entry != null
            && entry.hash == hash
            && (KeyKinds.hashDecides(keyKinds, key) || entry.hasKey(key))
        ? entry
        : searchOn(array, entry, key, hash);
  }

  /** Goes on behind an entry that is not the key's. */
  private @Nullable Entry<K, V> searchOn(
      Entry<?, ?>[] array, @Nullable Entry<K, V> last, Object key, int hash) {
    Entry<K, V> entry = last;
    while (entry != null && entry.hash <= hash) {
      entry = entry.chain();
      if (entry != null && entry.hash == hash && entry.hasKey(key)) {
        return entry;
      }
    }
    if (array != buckets) {
      return find(key, hash);
    }
    Overflow<K, V> spilled = overflow;
    return spilled == null ? null : spilled.find(key);
  }

  /** Whatever can throw, such as the key's {@code equals}, comes before the entry is linked. */
  synchronized boolean addIfAbsent(Entry<K, V> added) {
    if (find(added.key, added.hash) != null) {
      return false;
    }
    int kinds = keyKinds | KeyKinds.of(added.key);
    if (kinds != keyKinds) {
      keyKinds = kinds;
    }
    // A load of 1/2 to 3/4 costs two bytes an entry more than 2/3 to 1, but consecutive ids then
    // seldom share a chain, which makes a hit 10 to 35% faster.
    if (4L * chained >= 3L * length()) {
      resize(Math.max(FIRST_LENGTH, 2 * chained));
    }
    Entry<?, ?>[] array = buckets;
    int index = index(added.hash, array);
    Entry<K, V> before = null;
    int chainLength = 0;
    for (Entry<K, V> entry = head(array, index); entry != null; entry = entry.chain()) {
      chainLength++;
      if (entry.hash <= added.hash) {
        before = entry;
      }
    }
    if (chainLength >= LONGEST_CHAIN) {
      spill(added);
    } else {
      added.setChain(before == null ? head(array, index) : before.chain());
      link(array, index, before, added);
      chained++;
    }
    return true;
  }

  synchronized void remove(Entry<K, V> removed) {
    Entry<?, ?>[] array = buckets;
    int index = index(removed.hash, array);
    Entry<K, V> before = null;
    for (Entry<K, V> entry = head(array, index); entry != null; entry = entry.chain()) {
      if (entry == removed) {
        link(array, index, before, removed.chain());
        if (--chained <= (array.length - 1) / 4) {
          shrink();
        }
        return;
      }
      before = entry;
    }
    unspill(removed);
  }

  /**
   * Adds the entries from this position to the end of its bucket.
   *
   * @return the position at which the next bucket starts
   */
  int collectBucket(int from, List<Entry<K, V>> into) {
    while (true) {
      Entry<?, ?>[] array = buckets;
      int index = index(from, array);
      int end = (int) (((index + 1L) * POSITIONS + array.length - 1) / array.length);
      Entry<K, V> entry = head(array, index);
      for (; entry != null && position(entry.hash) < end; entry = entry.chain()) {
        if (position(entry.hash) >= from) {
          into.add(entry);
        }
      }
      if (array == buckets) {
        return end;
      }
      into.clear();
    }
  }

  void collectOverflow(int hashCode, Predicate<Object> matches, List<Entry<K, V>> into) {
    Overflow<K, V> spilled = overflow;
    if (spilled != null) {
      spilled.collect(hashCode, matches, into);
    }
  }

  Iterator<Entry<K, V>> overflow() {
    Overflow<K, V> spilled = overflow;
    Collection<Entry<K, V>> entries = spilled == null ? Collections.emptyList() : spilled.entries();
    return entries.iterator();
  }

  private void spill(Entry<K, V> entry) {
    Overflow<K, V> spilled = overflow;
    if (spilled == null) {
      spilled = new Overflow<>();
    }
    spilled.add(entry);
    overflow = spilled;
    meter.overflowChanged(1);
  }

  private void unspill(Entry<K, V> entry) {
    Overflow<K, V> spilled = overflow;
    if (spilled != null) {
      overflow = spilled.without(entry);
      meter.overflowChanged(-1);
    }
  }

  private void shrink() {
    int length = chained == 0 ? 0 : Math.max(FIRST_LENGTH, 2 * chained);
    if (length < length()) {
      resize(length);
    }
  }

  private void resize(int length) {
    Entry<?, ?>[] old = buckets;
    Entry<?, ?>[] resized = length == 0 ? EMPTY : new Entry<?, ?>[length];
    meter.bucketsResized(length(), length);
    joinChains(old, resized);
    buckets = resized;
    cutChains(resized);
  }

  /** Points each new bucket at its first entry, and joins the old chains that meet in one. */
  private void joinChains(Entry<?, ?>[] old, Entry<?, ?>[] resized) {
    Entry<K, V> last = null;
    for (int i = 0; i < old.length; i++) {
      for (Entry<K, V> entry = head(old, i); entry != null; entry = entry.chain()) {
        int index = index(entry.hash, resized);
        if (last == null || resized[index] == null) {
          resized[index] = entry;
        } else if (last.chain() == null) {
          last.setChain(entry);
        }
        last = entry;
      }
    }
  }

  private void cutChains(Entry<?, ?>[] array) {
    for (int i = 0; i < array.length; i++) {
      for (Entry<K, V> entry = head(array, i); entry != null; entry = entry.chain()) {
        Entry<K, V> next = entry.chain();
        if (next != null && index(next.hash, array) != i) {
          entry.setChain(null);
        }
      }
    }
  }

  private int length() {
    return buckets == EMPTY ? 0 : buckets.length;
  }

  private void link(
      Entry<?, ?>[] array, int index, @Nullable Entry<K, V> before, @Nullable Entry<K, V> entry) {
    if (before == null) {
      BUCKET.setRelease(array, index, entry);
    } else {
      before.setChain(entry);
    }
  }

  @SuppressWarnings("unchecked")
  private @Nullable Entry<K, V> head(Entry<?, ?>[] array, int index) {
    return (Entry<K, V>) BUCKET.getAcquire(array, index);
  }

  /** Scales the position to any length, keeping the order. */
  private static int index(int hash, Entry<?, ?>[] array) {
    return (int) (((long) position(hash) * array.length) >>> (Integer.SIZE - Table.SEGMENT_BITS));
  }
}
