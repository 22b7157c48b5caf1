package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.filter.CuckooFilter;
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

  /** Two slots an entry earn most of what a history can; two more are had where they are cheap. */
  private static final int LEAN_SLOTS = 2;

  private static final int AMPLE_SLOTS = 4;

  /** Cheap is one part in this many of a budget in bytes. */
  private static final int CHEAP_PARTS = 128;

  /** Cheap, where the limit is in entries. */
  private static final int CHEAP_BYTES = 256 * 1024;

  /** More than a factor of two apart, so that a filter just resized is not resized back. */
  private static final double TOO_SMALL = 0.7;

  private static final double TOO_LARGE = 1.6;

  private static final int MIN_BUCKETS = 16;
  private static final int MAX_PAGES_AT_ONCE = 64;
  private static final int MAX_FADED_BUCKETS = 1024;
  private static final int MAX_RESERVED_BUCKETS = 1 << 20;

  /** A reserved filter takes one part in this many of a budget in bytes. */
  private static final int RESERVED_PARTS = 48;

  private final boolean weightsAreBytes;
  private final HeapSizes sizes;
  private @Nullable CuckooFilter filter;
  private long limit;
  private int reservedBuckets;
  private long bytes;
  private boolean shrinking;

  History(long limit, boolean weightsAreBytes, HeapSizes sizes) {
    this.limit = limit;
    this.weightsAreBytes = weightsAreBytes;
    this.sizes = sizes;
  }

  /** Notes the policy's new capacity. */
  void setLimit(long newLimit, int entries) {
    limit = newLimit;
    if (isReserved()) {
      reserve(entries);
    }
  }

  /** From now on keeps a filter that suits the limit, however few entries there are. */
  void reserve(int entries) {
    boolean first = !isReserved();
    long buckets = weightsAreBytes ? limit / RESERVED_PARTS / Long.BYTES : limit;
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
      long buckets = slotsFor(entries) / CuckooFilter.SLOTS_PER_BUCKET;
      replace(CuckooFilter.inSteps(halvable(buckets)));
    }
  }

  /** As {@link #open}, for a key that must be recorded now: builds as much as one hold allows. */
  void prepare(int entries) {
    open(entries);
    for (int page = 0; page < MAX_PAGES_AT_ONCE && !requireNonNull(filter).isBuilt(); page++) {
      fit(entries);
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

  /**
   * Fades the share of the filter that belongs to steps {@code from} to {@code to} of a lap, or as
   * much of it as one hold of the lock allows.
   */
  void fade(int from, int to, int lapLength, int mask, int quarters) {
    if (filter != null) {
      long buckets = filter.bucketCount();
      long share = buckets * to / lapLength - buckets * from / lapLength;
      filter.fade((int) Math.min(share, MAX_FADED_BUCKETS), mask, quarters);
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

  private long slotsFor(long entries) {
    long cheap = (weightsAreBytes ? limit / CHEAP_PARTS : CHEAP_BYTES) / Character.BYTES;
    return Math.max(entries * LEAN_SLOTS, Math.min(entries * AMPLE_SLOTS, cheap));
  }

  private boolean shouldShrink(CuckooFilter current, int entries) {
    return shrinking
        || (current.capacity() > slotsFor(entries) * TOO_LARGE
            && current.bucketCount() > Math.max(MIN_BUCKETS, reservedBuckets)
            && current.canShrink());
  }

  private boolean shouldGrow(CuckooFilter current, int entries) {
    return current.isResizing()
        || current.bucketCount() <= reservedBuckets / 2
        || (current.capacity() < slotsFor(entries) * TOO_SMALL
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
    bytes = 0;
    if (replacement != null) {
      measure(replacement);
    }
  }

  private void measure(CuckooFilter current) {
    int pages = current.pageCount();
    bytes =
        CuckooFilter.OBJECTS.stream().mapToLong(sizes::instance).sum()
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
