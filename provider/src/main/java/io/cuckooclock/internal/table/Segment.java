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
  private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

  private final Meter meter;

  /** Every segment's buckets by its number. This one writes only its own. */
  private final Entry<?, ?>[][] allBuckets;

  private final int number;
  private volatile @Nullable Overflow<K, V> overflow;

  /** Entries in chains, so not those in the overflow. */
  private int chained;

  Segment(Meter meter, Entry<?, ?>[][] allBuckets, int number) {
    this.meter = meter;
    this.allBuckets = allBuckets;
    this.number = number;
    allBuckets[number] = EMPTY;
  }

  static int number(int hash) {
    return hash >>> (Integer.SIZE - Table.SEGMENT_BITS);
  }

  static int position(int hash) {
    return hash & (POSITIONS - 1);
  }

  /**
   * The first entry of the hash's chain or, if that lies before the hash, the second. It has no
   * loop and touches no segment, as fewer instructions let the processor overlap more lookups.
   */
  static <K, V> @Nullable Entry<K, V> likeliest(Entry<?, ?>[][] allBuckets, int hash) {
    Entry<?, ?>[] array = acquire(allBuckets, number(hash));
    Entry<K, V> first = head(array, index(hash, array));
    if (first == null) {
      return null;
    }
    // A quarter of random keys are second in their chain. With both loaded, this choice compiles to
    // a conditional move, and so is never mispredicted.
    Entry<K, V> second = first.chain();
    return first.hash < hash ? second : first;
  }

  @Nullable Entry<K, V> find(Object key, int hash) {
    Entry<?, ?>[] array = buckets();
    Entry<K, V> entry = head(array, index(hash, array));
    for (; entry != null && entry.hash <= hash; entry = entry.chain()) {
      if (entry.hash == hash && entry.hasKey(key)) {
        return entry;
      }
    }
    if (array != buckets()) {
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

    // A load of 1/2 to 3/4 costs two bytes an entry more than 2/3 to 1, but consecutive ids then
    // seldom share a chain, which makes a hit 10 to 35% faster.
    if (4L * chained >= 3L * length()) {
      resize(Math.max(FIRST_LENGTH, 2 * chained));
    }
    Entry<?, ?>[] array = buckets();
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
    Entry<?, ?>[] array = buckets();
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
      Entry<?, ?>[] array = buckets();
      int index = index(from, array);
      int end = (int) (((index + 1L) * POSITIONS + array.length - 1) / array.length);
      Entry<K, V> entry = head(array, index);
      for (; entry != null && position(entry.hash) < end; entry = entry.chain()) {
        if (position(entry.hash) >= from) {
          into.add(entry);
        }
      }
      if (array == buckets()) {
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
    Entry<?, ?>[] old = buckets();
    Entry<?, ?>[] resized = length == 0 ? EMPTY : new Entry<?, ?>[length];
    meter.bucketsResized(length(), length);
    joinChains(old, resized);
    release(allBuckets, number, resized);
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
    return buckets() == EMPTY ? 0 : buckets().length;
  }

  private Entry<?, ?>[] buckets() {
    return acquire(allBuckets, number);
  }

  private void link(
      Entry<?, ?>[] array, int index, @Nullable Entry<K, V> before, @Nullable Entry<K, V> entry) {
    if (before == null) {
      release(array, index, entry);
    } else {
      before.setChain(entry);
    }
  }

  @SuppressWarnings("unchecked")
  private static <K, V> @Nullable Entry<K, V> head(Entry<?, ?>[] array, int index) {
    return (Entry<K, V>) acquire(array, index);
  }

  /** As a {@code VarHandle}'s {@code getAcquire}, without the type checks that it adds to a hit. */
  private static <T> T acquire(T[] array, int index) {
    T element = array[index];
    VarHandle.acquireFence();
    return element;
  }

  private static void release(Object[] array, int index, @Nullable Object element) {
    ELEMENT.setRelease(array, index, element);
  }

  /** Scales the position to any length, keeping the order. */
  private static int index(int hash, Entry<?, ?>[] array) {
    return (int) (((long) position(hash) * array.length) >>> (Integer.SIZE - Table.SEGMENT_BITS));
  }
}
