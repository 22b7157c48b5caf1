package io.cuckooclock.internal.eviction;

import io.cuckooclock.internal.admission.CuckooFilter;
import org.jspecify.annotations.Nullable;

/**
 * A policy's memory of keys that it does not hold: a cuckoo filter whose size follows the number of
 * entries, a page at a time.
 *
 * <p>There is no filter until it is first needed. It grows only when a key arrives, so that the
 * evictions which pay for one page cannot cause the next.
 */
final class History {
  static final int ABSENT = CuckooFilter.ABSENT;

  private static final double SLOTS_PER_ENTRY = 2.5;

  /** More than a factor of two apart, so that a filter just resized is not resized back. */
  private static final double FEWEST_SLOTS_PER_ENTRY = 1.75;

  private static final double MOST_SLOTS_PER_ENTRY = 4.25;

  private static final int MIN_BUCKETS = 16;
  private static final int MAX_RESERVED_BUCKETS = 1 << 20;

  /** A reserved filter takes one part in this many of a budget in bytes. */
  private static final int RESERVED_PARTS = 24;

  /** The filter and its array of pages: two small objects. */
  private static final int FILTER_BYTES = 72;

  private final boolean weightsAreBytes;
  private final HeapSizes sizes;
  private @Nullable CuckooFilter filter;
  private int reservedBuckets;
  private long bytes;
  private int swept;
  private boolean shrinking;

  History(boolean weightsAreBytes, HeapSizes sizes) {
    this.weightsAreBytes = weightsAreBytes;
    this.sizes = sizes;
  }

  /** From now on keeps a filter that suits this capacity, however few entries there are. */
  void reserve(long capacity, int entries) {
    boolean first = !isReserved();
    long buckets = weightsAreBytes ? capacity / RESERVED_PARTS / Long.BYTES : capacity;
    reservedBuckets = halvable(Math.min(buckets, MAX_RESERVED_BUCKETS));
    CuckooFilter current = filter;
    if (current == null || (first && current.bucketCount() <= reservedBuckets / 2)) {
      replace(new CuckooFilter(reservedBuckets));
      return;
    }
    // No eviction would pay for what is reserved, so a smaller budget needs it back at once.
    while (current.bucketCount() <= MAX_RESERVED_BUCKETS && shouldShrink(current, entries)) {
      shrink(current);
    }
  }

  boolean isReserved() {
    return reservedBuckets > 0;
  }

  /** Starts a filter for this many entries, unless there is one. */
  void open(int entries) {
    if (filter == null) {
      long buckets = (long) (entries * SLOTS_PER_ENTRY / CuckooFilter.SLOTS_PER_BUCKET);
      replace(CuckooFilter.inSteps(halvable(buckets)));
    }
  }

  /** Takes a step towards the size for this many entries, in either direction. */
  void fit(int entries) {
    CuckooFilter current = filter;
    if (current == null) {
      return;
    }
    if (shouldShrink(current, entries)) {
      shrink(current);
    } else if (shouldGrow(current, entries)) {
      current.grow();
      measure(current);
    }
  }

  /** Takes a step towards the size for this many entries, if that frees memory. */
  void trim(int entries) {
    CuckooFilter current = filter;
    if (current == null) {
      return;
    }
    if (entries == 0 && !isReserved()) {
      replace(null);
    } else if (shouldShrink(current, entries)) {
      shrink(current);
    }
  }

  void record(long keyHash, int rank) {
    if (filter != null) {
      filter.add(keyHash, rank);
    }
  }

  boolean contains(long keyHash) {
    return filter != null && filter.contains(keyHash);
  }

  /** Deletes the key and returns its rank, or {@link #ABSENT}. */
  int take(long keyHash) {
    return filter == null ? ABSENT : filter.take(keyHash);
  }

  /** Maps ranks through the table until {@code done} parts of {@code whole} are swept. */
  void sweep(int done, int whole, long rankTable) {
    if (filter != null) {
      int end = (int) ((long) filter.bucketCount() * done / whole);
      filter.rerank(swept, end, rankTable);
      swept = done == whole ? 0 : Math.max(swept, end);
    }
  }

  long bytes() {
    return bytes;
  }

  long size() {
    return filter == null ? 0 : filter.size();
  }

  long capacity() {
    return filter == null ? 0 : filter.capacity();
  }

  private boolean shouldShrink(CuckooFilter current, int entries) {
    return shrinking
        || (current.capacity() > entries * MOST_SLOTS_PER_ENTRY
            && current.bucketCount() > Math.max(MIN_BUCKETS, reservedBuckets)
            && current.canShrink());
  }

  private boolean shouldGrow(CuckooFilter current, int entries) {
    return current.isResizing()
        || current.bucketCount() <= reservedBuckets / 2
        || (current.capacity() < entries * FEWEST_SLOTS_PER_ENTRY
            && current.bucketCount() <= CuckooFilter.MAX_BUCKETS / 2);
  }

  private void shrink(CuckooFilter current) {
    current.shrink();
    shrinking = current.isResizing();
    measure(current);
  }

  private void replace(@Nullable CuckooFilter replacement) {
    filter = replacement;
    shrinking = false;
    swept = 0;
    bytes = 0;
    if (replacement != null) {
      measure(replacement);
    }
  }

  private void measure(CuckooFilter current) {
    int pages = current.pageCount();
    bytes =
        FILTER_BYTES
            + sizes.array(long[].class, pages)
            + pages * sizes.array(long.class, 0)
            + (long) current.bucketCount() * Long.BYTES;
  }

  /** Rounds down to four significant bits, so that the filter can be halved until it is tiny. */
  private static int halvable(long buckets) {
    int bounded = (int) Math.max(MIN_BUCKETS, Math.min(buckets, CuckooFilter.MAX_BUCKETS));
    return bounded & -(Integer.highestOneBit(bounded) >>> 3);
  }
}
