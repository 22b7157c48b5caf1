package io.cuckooclock.benchmarks.filters;

import java.util.Arrays;

/**
 * The XOR filter of Graf and Lemire: a table in which the three cells of each key XOR to its
 * fingerprint. FastFilter's has only 8 or 16 bits a cell, so it cannot match the others' accuracy.
 */
final class XorTable {
  private static final int WAYS = 3;

  private final int width;
  private final int cellsPerWay;
  private final BitFields cells;
  private long seed;

  /** The keys must differ. */
  XorTable(long[] keys, int count, int width) {
    this.width = width;
    cellsPerWay = (32 + (int) (1.23 * count)) / WAYS;
    cells = new BitFields(bits());
    long[] hashes = new long[WAYS * cellsPerWay];
    int[] order = new int[hashes.length];
    while (peel(keys, count, hashes, order) < count) {
      seed++;
    }
    for (int i = count - 1; i >= 0; i--) {
      cells.set((long) order[i] * width, width, mismatch(hashes[order[i]]));
    }
  }

  boolean contains(long key) {
    return mismatch(Hashes.of(key + seed)) == 0;
  }

  long bits() {
    return (long) WAYS * cellsPerWay * width;
  }

  /**
   * Takes away one key after another that is alone in a cell, and returns how many that worked for.
   * Leaves those cells in {@code order}, and the hash of each one's key in {@code hashes}.
   */
  private int peel(long[] keys, int count, long[] hashes, int[] order) {
    int[] users = new int[hashes.length];
    Arrays.fill(hashes, 0);
    for (int i = 0; i < count; i++) {
      long hash = Hashes.of(keys[i] + seed);
      for (int way = 0; way < WAYS; way++) {
        users[cell(hash, way)]++;
        hashes[cell(hash, way)] ^= hash;
      }
    }
    int queued = 0;
    for (int cell = 0; cell < users.length; cell++) {
      if (users[cell] == 1) {
        order[queued++] = cell;
      }
    }
    int peeled = 0;
    for (int next = 0; next < queued; next++) {
      int lone = order[next];
      if (users[lone] == 0) {
        continue;
      }
      order[peeled++] = lone;
      for (int way = 0; way < WAYS; way++) {
        int cell = cell(hashes[lone], way);
        if (cell != lone) {
          hashes[cell] ^= hashes[lone];
        }
        if (--users[cell] == 1) {
          order[queued++] = cell;
        }
      }
    }
    return peeled;
  }

  /** The XOR of the hash's fingerprint and its cells. */
  private long mismatch(long hash) {
    long bits = (hash ^ (hash >>> Integer.SIZE)) & ((1L << width) - 1);
    for (int way = 0; way < WAYS; way++) {
      bits ^= cells.get((long) cell(hash, way) * width, width);
    }
    return bits;
  }

  private int cell(long hash, int way) {
    return way * cellsPerWay + Hashes.below(cellsPerWay, Long.rotateLeft(hash, 21 * way));
  }
}
