package io.cuckooclock.benchmarks.filters;

import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * An {@link XorTable} cannot change, so until it is sealed this filter keeps its keys, and a lookup
 * rebuilds the table once enough new ones have gathered.
 */
final class XorFilter implements Filter {
  private static final int GROWTH_DIVISOR = 8;

  private final int fingerprintBits;
  private final LongHashSet recent = new LongHashSet();
  private long[] keys;
  private int size;
  private @Nullable XorTable table;

  /** The keys before this index are in the table. */
  private int built;

  /** The keys from {@link #built} to this index are in {@link #recent}. */
  private int gathered;

  XorFilter(int expectedKeys, double rate) {
    fingerprintBits = Hashes.fingerprintBits(1, rate);
    keys = new long[expectedKeys];
  }

  @Override
  public boolean add(long hash) {
    if (size >= keys.length) {
      return false;
    }
    keys[size++] = hash;
    return true;
  }

  @Override
  public boolean contains(long hash) {
    if (size - built > built / GROWTH_DIVISOR) {
      rebuild();
    }
    while (gathered < size) {
      recent.add(keys[gathered++]);
    }
    return (table != null && table.contains(hash)) || (built < size && recent.contains(hash));
  }

  @Override
  public void seal() {
    rebuild();
    keys = new long[0];
  }

  private void rebuild() {
    table = new XorTable(keys, size, fingerprintBits);
    built = size;
    gathered = size;
    recent.clear();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long bits() {
    return (long) keys.length * Long.SIZE + (table == null ? 0 : table.bits());
  }

  @Override
  public double expectedFalsePositives() {
    return 1.0 / (1 << fingerprintBits);
  }
}
