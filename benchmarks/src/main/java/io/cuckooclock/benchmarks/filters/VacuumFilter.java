package io.cuckooclock.benchmarks.filters;

import java.util.SplittableRandom;

/**
 * The vacuum filter of Wang, Zhou, Shi and Qian, without semi-sorting: a cuckoo filter whose second
 * bucket lies near the first. A fingerprint belongs to one of four classes, each with its own range
 * for that distance, so most lookups stay local while a few far moves even out the load.
 */
final class VacuumFilter implements Filter {
  private static final int SLOTS = 4;
  private static final int CLASSES = 4;
  private static final double RATED_LOAD = 0.95;
  private static final int MOST_MOVES = 500;

  /** With fewer keys, the second bucket may lie anywhere. */
  private static final int LOCAL_FROM_KEYS = 1 << 18;

  private final SplittableRandom random = new SplittableRandom(1);
  private final int[] ranges = new int[CLASSES];
  private final boolean local;
  private final int width;
  private final int buckets;
  private final BitFields table;
  private long size;

  VacuumFilter(int keys, double rate) {
    width = Hashes.fingerprintBits(2 * SLOTS * RATED_LOAD, rate);
    int needed = (int) Math.ceil(keys / (SLOTS * RATED_LOAD));
    local = keys >= LOCAL_FROM_KEYS;
    for (int i = 0; i < CLASSES; i++) {
      ranges[i] = local ? smallestRange(needed, 1 - (double) i / CLASSES) : 1;
    }
    ranges[CLASSES - 1] *= 2;
    buckets = (needed + ranges[0] - 1) / ranges[0] * ranges[0];
    table = new BitFields(bits());
  }

  /** The least power of two at which this share of the keys is unlikely to overfill any range. */
  private static int smallestRange(int buckets, double share) {
    for (int range = 1; ; range *= 2) {
      double mean = SLOTS * range * RATED_LOAD * share;
      double fullest = mean + 1.5 * Math.sqrt(2 * mean * Math.log((double) buckets / range));
      if (fullest < 0.97 * SLOTS * range || 2 * range > buckets) {
        return range;
      }
    }
  }

  @Override
  public boolean add(long hash) {
    int homeless = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    if (offer(bucket, homeless) || offer(other(bucket, homeless), homeless)) {
      return true;
    }
    for (int moves = 0; moves < MOST_MOVES; moves++) {
      for (int slot = 0; slot < SLOTS; slot++) {
        int occupant = get(bucket, slot);
        if (offer(other(bucket, occupant), occupant)) {
          set(bucket, slot, homeless);
          return true;
        }
      }
      int slot = random.nextInt(SLOTS);
      int occupant = get(bucket, slot);
      set(bucket, slot, homeless);
      homeless = occupant;
      bucket = other(bucket, occupant);
    }
    return false;
  }

  @Override
  public boolean contains(long hash) {
    int fingerprint = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    return find(bucket, fingerprint) >= 0 || find(other(bucket, fingerprint), fingerprint) >= 0;
  }

  @Override
  public void remove(long hash) {
    int fingerprint = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    if (replace(bucket, fingerprint, 0) || replace(other(bucket, fingerprint), fingerprint, 0)) {
      size--;
    }
  }

  @Override
  public boolean displace(long hash) {
    int fingerprint = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    if (!offer(bucket, fingerprint) && !offer(other(bucket, fingerprint), fingerprint)) {
      set(bucket, random.nextInt(SLOTS), fingerprint);
    }
    return true;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long bits() {
    return (long) buckets * SLOTS * width;
  }

  @Override
  public double load() {
    return (double) size / buckets / SLOTS;
  }

  @Override
  public double expectedFalsePositives() {
    return 2 * SLOTS * load() / ((1 << width) - 1);
  }

  /** Never 0, which marks an empty slot. */
  private int fingerprint(long hash) {
    return 1 + Hashes.below((1 << width) - 1, hash << Integer.SIZE);
  }

  private int other(int bucket, int fingerprint) {
    long hash = Hashes.of(fingerprint);
    return local
        ? bucket ^ (1 + Hashes.below(ranges[fingerprint % CLASSES] - 1, hash))
        : Math.floorMod(Hashes.below(buckets, hash) - bucket, buckets);
  }

  private boolean offer(int bucket, int fingerprint) {
    boolean taken = replace(bucket, 0, fingerprint);
    size += taken ? 1 : 0;
    return taken;
  }

  private boolean replace(int bucket, int old, int fingerprint) {
    int slot = find(bucket, old);
    if (slot >= 0) {
      set(bucket, slot, fingerprint);
    }
    return slot >= 0;
  }

  private int find(int bucket, int fingerprint) {
    int found = -1;
    for (int slot = 0; slot < SLOTS; slot++) {
      found = get(bucket, slot) == fingerprint ? slot : found;
    }
    return found;
  }

  private int get(int bucket, int slot) {
    return (int) table.get(((long) bucket * SLOTS + slot) * width, width);
  }

  private void set(int bucket, int slot, int fingerprint) {
    table.set(((long) bucket * SLOTS + slot) * width, width, fingerprint);
  }
}
