package io.cuckooclock.internal.filter;

import java.util.List;

/**
 * A cuckoo filter (Fan, Andersen, Kaminsky and Mitzenmacher, 2014) that keeps a small rank with
 * each fingerprint, never fails, and resizes without the keys. It is not thread-safe.
 *
 * <p>A hash gives a fingerprint and two buckets, which sum to a hash of the fingerprint modulo the
 * {@link #span}. So either bucket gives the other, for any number of buckets. Below {@link
 * #RATED_LOAD}, a fingerprint that finds both buckets full moves others out of its way. From there
 * on it replaces the lowest rank in them, and of equal ranks any: forgetting the oldest would lose
 * every key of a cycle longer than the filter.
 *
 * <p>What holds modulo the span also holds modulo half of it. The filter therefore doubles by
 * copying bucket {@code i} to {@code i + half}, which leaves one copy of each fingerprint where its
 * key looks and one that is only ballast, and halves by merging the two. Both go a page at a time:
 * in between, a bucket past the end is found {@code half} lower, and nothing is relocated.
 */
public final class CuckooFilter {
  /** The answer for a hash that the filter does not have. */
  public static final int ABSENT = -1;

  public static final int MAX_RANK = Bucket.RANK_MASK;
  public static final int SLOTS_PER_BUCKET = Bucket.SLOTS;
  public static final int MAX_BUCKETS = 1 << 30;

  /** The share of the slots that fills before anything is forgotten. */
  public static final double RATED_LOAD = 0.95;

  /** The objects that a filter has one each of, beside its pages and their directory. */
  public static final List<Class<?>> OBJECTS = List.of(CuckooFilter.class, PagedLongs.class);

  private static final int MAX_RELOCATIONS = 500;

  private final PagedLongs buckets = new PagedLongs();

  /** The modulus of bucket numbers. The buckets that exist are at least half of it, once built. */
  private int span;

  private boolean built;
  private long size;
  private long ratedSize;
  private int fadeAt;
  private int random = 1;

  /** Makes an empty filter of this many buckets, 8 bytes each. */
  public CuckooFilter(int bucketCount) {
    this(bucketCount, bucketCount);
  }

  private CuckooFilter(int bucketCount, int allocated) {
    if (bucketCount < 1 || bucketCount > MAX_BUCKETS) {
      throw new IllegalArgumentException(
          "A filter has 1 to " + MAX_BUCKETS + " buckets, not " + bucketCount);
    }
    span = bucketCount;
    setBucketCount(allocated);
  }

  /** Makes a filter that {@link #grow} allocates page by page. Until then it remembers nothing. */
  public static CuckooFilter inSteps(int bucketCount) {
    return new CuckooFilter(bucketCount, Math.min(bucketCount, PagedLongs.PAGE));
  }

  /** Returns the bound on the chance that an absent hash is found, at this load. */
  public static double falsePositiveRate(double load) {
    return 1 - Math.pow(1 - 1.0 / Bucket.FINGERPRINTS, 2 * Bucket.SLOTS * load);
  }

  /**
   * Adds a well-mixed hash, again if it is there already.
   *
   * @param rank from 0 to {@link #MAX_RANK}: how much the hash is worth keeping
   * @return false if a fingerprint had to be forgotten
   */
  public boolean add(long hash, int rank) {
    if (!built) {
      return false;
    }
    int fingerprint = fingerprint(hash);
    int slot = (fingerprint << Bucket.RANK_BITS) | rank;
    int home = home(hash);
    int first = existing(home);
    int second = existing(other(home, fingerprint));
    // The emptier bucket is the smaller number, as slots are packed from the low end.
    boolean firstIsEmptier = Long.compareUnsigned(buckets.get(first), buckets.get(second)) <= 0;
    if (offer(firstIsEmptier ? first : second, slot)) {
      return true;
    }
    if (size < ratedSize && !isResizing()) {
      return relocate(first, slot);
    }
    replaceWeakest(lowestRank(second) < lowestRank(first) ? second : first, slot);
    return false;
  }

  public boolean contains(long hash) {
    return look(hash, false) != ABSENT;
  }

  /** Deletes one copy of the hash and returns its rank, or {@link #ABSENT}. */
  public int take(long hash) {
    return look(hash, true);
  }

  /** Returns the number of fingerprints. */
  public long size() {
    return size;
  }

  /** Returns the number of slots. */
  public long capacity() {
    return (long) bucketCount() * Bucket.SLOTS;
  }

  public int bucketCount() {
    return buckets.length();
  }

  /** Returns the number of arrays that hold the buckets. */
  public int pageCount() {
    return buckets.pages();
  }

  /**
   * Lowers the ranks in the next few buckets, in a circle: each is masked, and then keeps so many
   * quarters, rounded down.
   */
  public void fade(int count, int mask, int quarters) {
    for (int left = count; left > 0; left--) {
      if (fadeAt >= bucketCount()) {
        fadeAt = 0;
      }
      buckets.set(fadeAt, Bucket.faded(buckets.get(fadeAt), mask, quarters));
      fadeAt++;
    }
  }

  /** Whether it has all its first buckets, and so remembers what is added. */
  public boolean isBuilt() {
    return built;
  }

  /** Whether the filter is between two sizes, so that it needs more steps in either direction. */
  public boolean isResizing() {
    return bucketCount() != span;
  }

  /** Takes one bounded step towards twice the buckets, or towards being built. */
  public void grow() {
    int from = bucketCount();
    if (from == span && span <= MAX_BUCKETS / 2) {
      span *= 2;
    }
    int to = Math.min(span, from + PagedLongs.PAGE);
    boolean copies = built;
    setBucketCount(to);
    for (int index = from; copies && index < to; index++) {
      long bucket = buckets.get(index - span / 2);
      buckets.set(index, bucket);
      size += Bucket.size(bucket);
    }
  }

  /** Whether {@link #shrink} can make a step: the filter is built, and has two equal halves. */
  public boolean canShrink() {
    return built && span % 2 == 0;
  }

  /** Takes one bounded step towards half the buckets, keeping the highest ranks. */
  public void shrink() {
    if (!canShrink()) {
      throw new IllegalStateException("A filter of " + span + " buckets cannot be halved");
    }
    int half = span / 2;
    int to = Math.max(half, bucketCount() - PagedLongs.PAGE);
    for (int index = to; index < bucketCount(); index++) {
      merge(buckets.get(index), index - half);
    }
    if (to == half) {
      span = half;
    }
    setBucketCount(to);
  }

  private void merge(long source, int target) {
    long before = buckets.get(target);
    for (int position = Bucket.size(source) - 1; position >= 0; position--) {
      int slot = Bucket.slot(source, position);
      size--;
      boolean isCopy = Bucket.find(before, slot >>> Bucket.RANK_BITS) < Bucket.SLOTS;
      if (!isCopy && !offer(target, slot) && Bucket.rank(source, position) > lowestRank(target)) {
        replaceWeakest(target, slot);
      }
    }
  }

  private void setBucketCount(int count) {
    buckets.setLength(count);
    built |= count == span;
    ratedSize = (long) Math.ceil(capacity() * RATED_LOAD);
  }

  private int look(long hash, boolean delete) {
    if (!built) {
      return ABSENT;
    }
    int fingerprint = fingerprint(hash);
    int home = home(hash);
    int index = existing(home);
    int second = existing(other(home, fingerprint));
    // Both buckets are loaded before either is examined, so that their cache misses overlap.
    long bucket = buckets.get(index);
    long secondBucket = buckets.get(second);
    int position = Bucket.find(bucket, fingerprint);
    if (position == Bucket.SLOTS) {
      index = second;
      bucket = secondBucket;
      position = Bucket.find(bucket, fingerprint);
      if (position == Bucket.SLOTS) {
        return ABSENT;
      }
    }
    if (delete) {
      buckets.set(index, Bucket.without(bucket, position));
      size--;
    }
    return Bucket.rank(bucket, position);
  }

  /** A random walk from a full bucket, which at each stop first tries every occupant's way out. */
  private boolean relocate(int start, int newSlot) {
    int index = start;
    int homeless = newSlot;
    for (int moves = Math.min(MAX_RELOCATIONS, span * Bucket.SLOTS); moves > 0; moves--) {
      long bucket = buckets.get(index);
      for (int position = 0; position < Bucket.SLOTS; position++) {
        int occupant = Bucket.slot(bucket, position);
        if (offer(other(index, occupant >>> Bucket.RANK_BITS), occupant)) {
          replace(index, position, homeless);
          return true;
        }
      }
      int position = randomPosition();
      replace(index, position, homeless);
      homeless = Bucket.slot(bucket, position);
      index = other(index, homeless >>> Bucket.RANK_BITS);
    }
    replaceWeakest(index, homeless);
    return false;
  }

  private boolean offer(int index, int slot) {
    long bucket = buckets.get(index);
    if (!Bucket.hasRoom(bucket)) {
      return false;
    }
    buckets.set(index, Bucket.with(bucket, slot));
    size++;
    return true;
  }

  private int lowestRank(int index) {
    long bucket = buckets.get(index);
    return Bucket.rank(bucket, Bucket.weakest(bucket, 0));
  }

  private void replaceWeakest(int index, int slot) {
    replace(index, Bucket.weakest(buckets.get(index), randomPosition()), slot);
  }

  private void replace(int index, int position, int slot) {
    buckets.set(index, Bucket.with(Bucket.without(buckets.get(index), position), slot));
  }

  /** The top two bits of a linear congruential generator. */
  private int randomPosition() {
    random = random * 1_664_525 + 1_013_904_223;
    return random >>> (Integer.SIZE - 2);
  }

  private static int fingerprint(long hash) {
    return 1 + (int) (((hash & 0xffff_ffffL) * Bucket.FINGERPRINTS) >>> Integer.SIZE);
  }

  private int home(long hash) {
    return (int) (hash >>> (Integer.SIZE + 1)) % span;
  }

  private int other(int index, int fingerprint) {
    long mixed = fingerprint * 0x9E37_79B9_7F4A_7C15L;
    int sum = (int) (((mixed ^ (mixed >>> 29)) * 0xD6E8_FEB8_6659_FD93L) >>> (Integer.SIZE + 1));
    int difference = sum % span - index;
    return difference < 0 ? difference + span : difference;
  }

  private int existing(int index) {
    return index < bucketCount() ? index : index - span / 2;
  }
}
