package io.cuckooclock.internal.table;

import io.cuckooclock.internal.eviction.HeapSizes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A concurrent hash table whose nodes are the cache's entries. Lookups take no lock.
 *
 * <p>The high bits of a key's mixed hash choose its {@link Segment} and its bucket, and chains are
 * sorted, so the whole table is in hash order at any size. That lets it resize under its readers,
 * and lets an iterator keep its place with one number.
 */
public final class Table<K, V> implements Iterable<Entry<K, V>> {
  /** How many hashes there are. As unsigned numbers they are in the table's order. */
  public static final long HASHES = 1L << Integer.SIZE;

  static final int SEGMENT_BITS = 5;
  static final int SEGMENTS = 1 << SEGMENT_BITS;

  /** 2^32 divided by the golden ratio: consecutive hash codes land evenly apart. */
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final Segment<K, V>[] segments;
  private final Entry<?, ?>[][] allBuckets = new Entry<?, ?>[SEGMENTS][];
  private final EntryKind kind;

  /** Of every key ever added. Written before its entry is linked, and read after one is found. */
  private volatile int keyKinds;

  /**
   * @param growth told of each change in the bytes held beyond {@link #emptyBytes} and the entries
   */
  @SuppressWarnings("unchecked")
  public Table(EntryKind kind, HeapSizes sizes, LongConsumer growth) {
    this.kind = kind;
    this.segments = (Segment<K, V>[]) new Segment<?, ?>[SEGMENTS];
    var meter = new Meter(sizes, growth);
    for (int i = 0; i < SEGMENTS; i++) {
      segments[i] = new Segment<>(meter, allBuckets, i);
    }
  }

  public static long emptyBytes(HeapSizes sizes) {
    return sizes.instance(Table.class)
        + sizes.array(Segment.class, SEGMENTS)
        + sizes.array(Entry[].class, SEGMENTS)
        + SEGMENTS * sizes.instance(Segment.class);
  }

  public static int hash(Object key) {
    return mix(key.hashCode());
  }

  /** A bijection: equal mixed hashes mean equal hash codes. */
  public static int mix(int hashCode) {
    return hashCode * GOLDEN_RATIO;
  }

  /** The key's entry, which may be a placeholder or expired. */
  public @Nullable Entry<K, V> find(Object key, int hash) {
    Entry<K, V> entry = Segment.likeliest(allBuckets, hash);
    return entry != null
            && entry.hash == hash
            && (KeyKinds.hashDecides(keyKinds, key) || entry.hasKey(key))
        ? entry
        : segment(hash).find(key, hash);
  }

  /** Adds a placeholder that the current thread owns. Null if the key has an entry by now. */
  public @Nullable Entry<K, V> tryAdd(K key, int hash) {
    if ((keyKinds & KeyKinds.of(key)) == 0) {
      addKindOf(key);
    }
    Entry<K, V> placeholder = kind.placeholder(key, hash);
    return segment(hash).addIfAbsent(placeholder) ? placeholder : null;
  }

  /**
   * Waits until the key is worth another attempt to claim it.
   *
   * @throws ClaimException on an interrupt, or if the wait could never end
   */
  public void awaitRelease(K key, int hash) {
    Entry<K, V> found = find(key, hash);
    if (found != null) {
      DeadlockDetector.awaitRelease(found);
    }
  }

  /** Takes out an entry that the current thread owns, and ends its claim. */
  public void remove(Entry<K, V> entry) {
    try {
      entry.setValue(null);
      segment(entry.hash).remove(entry);
    } finally {
      entry.retire();
    }
  }

  /** The entries whose key has this hash code and matches, placeholders included. */
  public List<Entry<K, V>> withHashCode(int hashCode, Predicate<Object> matches) {
    int hash = mix(hashCode);
    List<Entry<K, V>> found = new ArrayList<>();
    Segment<K, V> segment = segment(hash);
    segment.collectBucket(Segment.position(hash), found);
    found.removeIf(entry -> entry.hash != hash || !matches.test(entry.key));
    segment.collectOverflow(hashCode, matches, found);
    return found;
  }

  /**
   * Adds the entries with hashes in a range, from at most so many buckets. Those that have
   * overflowed count as lying at the end of their segment.
   *
   * @return the hash before which it has stopped
   */
  public long collect(long from, long to, int buckets, List<Entry<K, V>> into) {
    List<Entry<K, V>> bucket = new ArrayList<>();
    long at = from;
    for (int i = 0; i < buckets && at < to; i++) {
      Segment<K, V> segment = segment((int) at);
      int position = Segment.position((int) at);
      bucket.clear();
      at = Math.min(to, at - position + segment.collectBucket(position, bucket));
      for (Entry<K, V> entry : bucket) {
        if (Integer.toUnsignedLong(entry.hash) < to) {
          into.add(entry);
        }
      }
      if (Segment.position((int) at) == 0) {
        segment.overflow().forEachRemaining(into::add);
      }
    }
    return at;
  }

  /** Sees each entry that lasts through the iteration exactly once, placeholders included. */
  @Override
  public Iterator<Entry<K, V>> iterator() {
    return new TableIterator<>(segments);
  }

  private synchronized void addKindOf(K key) {
    keyKinds |= KeyKinds.of(key);
  }

  private Segment<K, V> segment(int hash) {
    return segments[Segment.number(hash)];
  }
}
