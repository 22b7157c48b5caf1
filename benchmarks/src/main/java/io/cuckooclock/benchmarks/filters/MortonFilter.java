package io.cuckooclock.benchmarks.filters;

import java.util.SplittableRandom;

/**
 * The Morton filter of Breslow and Jayasena: a sparse cuckoo filter, compressed into blocks of one
 * cache line. A block has a counter for each of its 64 buckets, some overflow bits, and then the
 * buckets' fingerprints without gaps. A lookup reads its second bucket only if the overflow bit of
 * the first is set, so it compares few fingerprints, and they can be short.
 */
final class MortonFilter implements Filter {
  private static final int BLOCK_BITS = 512;
  private static final int BUCKETS = 64;
  private static final int BUCKET_SLOTS = 3;
  private static final int COUNTER_BITS = 2;
  private static final int OVERFLOW_AT = BUCKETS * COUNTER_BITS;
  private static final int OVERFLOW_BITS = 16;
  private static final int FINGERPRINTS_AT = OVERFLOW_AT + OVERFLOW_BITS;
  private static final long HIGH_COUNTER_BITS = 0xAAAA_AAAA_AAAA_AAAAL;
  private static final int FARTHEST_BUCKET = 1 << 14;
  private static final double RATED_LOAD = 0.95;
  private static final int MOST_MOVES = 500;

  private final SplittableRandom random = new SplittableRandom(1);
  private final int width;
  private final int blockSlots;
  private final int buckets;
  private final BitFields table;
  private long size;

  MortonFilter(int keys, double rate) {
    width = Hashes.fingerprintBits(1, rate);
    blockSlots = (BLOCK_BITS - FINGERPRINTS_AT) / width;
    buckets = (int) Math.ceil(keys / (blockSlots * RATED_LOAD)) * BUCKETS;
    table = new BitFields(bits());
  }

  @Override
  public boolean add(long hash) {
    int homeless = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    if (offer(bucket, homeless)) {
      return true;
    }
    for (int moves = 0; moves < MOST_MOVES; moves++) {
      table.set(overflowBit(bucket), 1, 1);
      bucket = other(bucket, homeless);
      if (offer(bucket, homeless)) {
        return true;
      }
      int crowding = crowding(bucket);
      int evicted = take(crowding, random.nextInt(count(crowding)));
      offer(bucket, homeless);
      homeless = evicted;
      bucket = crowding;
    }
    return false;
  }

  @Override
  public boolean contains(long hash) {
    int fingerprint = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    return find(bucket, fingerprint) >= 0
        || (table.get(overflowBit(bucket), 1) == 1
            && find(other(bucket, fingerprint), fingerprint) >= 0);
  }

  @Override
  public void remove(long hash) {
    int fingerprint = fingerprint(hash);
    int bucket = Hashes.below(buckets, hash);
    int slot = find(bucket, fingerprint);
    if (slot < 0) {
      bucket = other(bucket, fingerprint);
      slot = find(bucket, fingerprint);
    }
    take(bucket, slot);
  }

  @Override
  public boolean displace(long hash) {
    int bucket = Hashes.below(buckets, hash);
    if (!offer(bucket, fingerprint(hash))) {
      int crowding = crowding(bucket);
      take(crowding, count(crowding) - 1);
      offer(bucket, fingerprint(hash));
    }
    return true;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long bits() {
    return (long) buckets / BUCKETS * BLOCK_BITS;
  }

  @Override
  public double load() {
    return (double) size * BUCKETS / buckets / blockSlots;
  }

  @Override
  public double expectedFalsePositives() {
    long overflowed = 0;
    for (int bucket = 0; bucket < buckets; bucket++) {
      overflowed += table.get(overflowBit(bucket), 1);
    }
    double bucketsRead = 1 + (double) overflowed / buckets;
    return bucketsRead * size / buckets / (1 << width);
  }

  private int fingerprint(long hash) {
    return (int) hash & ((1 << width) - 1);
  }

  /** An odd distance, forward from an even bucket and back from an odd one. */
  private int other(int bucket, int fingerprint) {
    int distance = (BUCKETS + Hashes.below(FARTHEST_BUCKET, Hashes.of(fingerprint))) | 1;
    return Math.floorMod(bucket % 2 == 0 ? bucket + distance : bucket - distance, buckets);
  }

  /** The bucket that must give up a fingerprint for this one to take another. */
  private int crowding(int bucket) {
    int chosen = bucket;
    if (count(bucket) < BUCKET_SLOTS) {
      do {
        chosen = bucket / BUCKETS * BUCKETS + random.nextInt(BUCKETS);
      } while (count(chosen) == 0);
    }
    return chosen;
  }

  private boolean offer(int bucket, int fingerprint) {
    int used = slotsBefore(bucket, BUCKETS);
    if (used == blockSlots || count(bucket) == BUCKET_SLOTS) {
      return false;
    }
    long at = start(bucket);
    table.move(at, at + width, (int) (slotOffset(bucket, used) - at));
    table.set(at, width, fingerprint);
    changeCount(bucket, 1);
    return true;
  }

  private int take(int bucket, int slot) {
    long at = start(bucket) + (long) slot * width;
    int fingerprint = (int) table.get(at, width);
    long end = slotOffset(bucket, slotsBefore(bucket, BUCKETS));
    table.move(at + width, at, (int) (end - at - width));
    changeCount(bucket, -1);
    return fingerprint;
  }

  private int find(int bucket, int fingerprint) {
    long start = start(bucket);
    for (int slot = count(bucket) - 1; slot >= 0; slot--) {
      if (table.get(start + (long) slot * width, width) == fingerprint) {
        return slot;
      }
    }
    return -1;
  }

  private long start(int bucket) {
    return slotOffset(bucket, slotsBefore(bucket, bucket % BUCKETS));
  }

  /** The sum of the first so many counters in the bucket's block. */
  private int slotsBefore(int bucket, int counters) {
    int bits = counters * COUNTER_BITS;
    return sum(table.word(block(bucket)), Math.min(bits, Long.SIZE))
        + sum(table.word(block(bucket) + Long.SIZE), Math.max(bits - Long.SIZE, 0));
  }

  private static int sum(long counters, int bits) {
    long kept = bits == 0 ? 0 : counters << (Long.SIZE - bits);
    return Long.bitCount(kept) + Long.bitCount(kept & HIGH_COUNTER_BITS);
  }

  private int count(int bucket) {
    return (int) table.get(counter(bucket), COUNTER_BITS);
  }

  private void changeCount(int bucket, long change) {
    table.set(counter(bucket), COUNTER_BITS, count(bucket) + change);
    size += change;
  }

  private long slotOffset(int bucket, long slotOfBlock) {
    return block(bucket) + FINGERPRINTS_AT + slotOfBlock * width;
  }

  private static long counter(long bucket) {
    return block(bucket) + bucket % BUCKETS * COUNTER_BITS;
  }

  private static long overflowBit(long bucket) {
    return block(bucket) + OVERFLOW_AT + bucket % OVERFLOW_BITS;
  }

  private static long block(long bucket) {
    return bucket / BUCKETS * BLOCK_BITS;
  }
}
