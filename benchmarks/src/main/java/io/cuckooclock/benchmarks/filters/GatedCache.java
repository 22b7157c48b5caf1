package io.cuckooclock.benchmarks.filters;

import io.cuckooclock.benchmarks.replay.Trace;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * An LRU cache that stores a key on its second sighting, and pays for the filter out of its budget.
 * A full filter forgets one key for each new one if it can, and otherwise starts afresh.
 */
final class GatedCache {
  /** A small entry with its key and value, so that the filter's bytes matter. */
  static final int ENTRY_BYTES = 128;

  private static final int ABSENT = -1;

  private final Supplier<Filter> newFilter;
  private final boolean canRemove;
  private final int ratedKeys;
  private final long budget;
  private final Trace trace;
  private Filter filter;

  // A ring of the stored keys, through an extra one that stands between the oldest and the newest.
  private final int[] older;
  private final int[] newer;
  private final int ends;
  private long entries;

  GatedCache(Trace trace, long budget, FilterDesign design, int ratedKeys, double rate) {
    this.trace = trace;
    this.budget = budget;
    this.ratedKeys = ratedKeys;
    canRemove = design.canRemove;
    newFilter = () -> design.create(ratedKeys, rate);
    filter = newFilter.get();
    ends = trace.distinctKeys();
    older = new int[ends + 1];
    newer = new int[ends + 1];
    Arrays.fill(newer, ABSENT);
    older[ends] = ends;
    newer[ends] = ends;
  }

  /** Returns the percentage of reads that hit, when this share of requests invalidates instead. */
  double replay(double invalidations) {
    var random = new SplittableRandom(1);
    int reads = 0;
    int hits = 0;
    for (int request = 0; request < trace.length(); request++) {
      if (random.nextDouble() < invalidations) {
        invalidate(trace.key(request));
      } else {
        reads++;
        hits += read(trace.key(request)) ? 1 : 0;
      }
    }
    return 100.0 * hits / reads;
  }

  boolean read(int key) {
    boolean hit = unlink(key);
    if (hit || sight(Hashes.of(key))) {
      link(key);
    }
    while (!hit && entries > 0 && entries * ENTRY_BYTES + filter.bits() / Byte.SIZE > budget) {
      unlink(newer[ends]);
    }
    return hit;
  }

  void invalidate(int key) {
    if (!unlink(key)) {
      take(Hashes.of(key));
    }
  }

  private boolean sight(long hash) {
    if (take(hash)) {
      return true;
    }
    if (filter.size() < ratedKeys) {
      filter.add(hash);
    } else if (!filter.displace(hash)) {
      filter = newFilter.get();
      filter.add(hash);
    }
    return false;
  }

  private boolean take(long hash) {
    boolean known = filter.contains(hash);
    if (known && canRemove) {
      filter.remove(hash);
    }
    return known;
  }

  private void link(int key) {
    older[key] = older[ends];
    newer[key] = ends;
    newer[older[ends]] = key;
    older[ends] = key;
    entries++;
  }

  private boolean unlink(int key) {
    if (newer[key] == ABSENT) {
      return false;
    }
    older[newer[key]] = older[key];
    newer[older[key]] = newer[key];
    newer[key] = ABSENT;
    entries--;
    return true;
  }
}
