package io.cuckooclock.benchmarks.cluster;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.benchmarks.report.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;

/** Times the same calls on a single node and on a connected one, in short rounds that alternate. */
final class LocalCalls {
  private static final int KEYS = 1 << 14;
  private static final int ROUNDS = 301;

  /** Where an entry lies in memory sways a hit by some percent, so each side has many caches. */
  private static final int CACHES = 7;

  private enum Call {
    HIT("A get that hits"),
    MISS("A get that misses"),
    LOAD("A miss, then a put");

    final String title;

    Call(String title) {
      this.title = title;
    }
  }

  private LocalCalls() {}

  static Table compare(CuckooClockManager single, CuckooClockManager connected) {
    Long[] keys = new Random(1).longs(KEYS).boxed().toArray(Long[]::new);
    var table = new Table("Call", "Single node, ns", "Connected, ns", "Ratio");
    for (Call call : Call.values()) {
      List<List<Cache<Long, String>>> pairs =
          LongStream.range(0, CACHES)
              .mapToObj(i -> List.of(cache(single, call, i, keys), cache(connected, call, i, keys)))
              .toList();
      System.gc();
      double[][] nanos = new double[2][ROUNDS];
      for (int round = -ROUNDS / 3; round < ROUNDS; round++) {
        for (int turn = 0; turn < 2; turn++) {
          int side = (round + turn) & 1;
          Cache<Long, String> cache = pairs.get(Math.floorMod(round, CACHES)).get(side);
          time(call, cache, keys); // Warms the processor's caches.
          nanos[side][Math.max(0, round)] = time(call, cache, keys);
        }
      }
      double alone = median(nanos[0]);
      double joined = median(nanos[1]);
      table.add(call.title, alone, joined, Table.fixed(joined / alone, 2));
      pairs.forEach(pair -> pair.forEach(Cache::close));
    }
    return table;
  }

  private static Cache<Long, String> cache(
      CuckooClockManager manager, Call call, long number, Long[] keys) {
    Cache<Long, String> cache =
        manager.createCache(
            call + "-" + number, new MutableConfiguration<Long, String>().setStoreByValue(false));
    for (Long key : keys) {
      cache.putIfAbsent(call == Call.HIT ? key : Long.valueOf(~key), "value");
    }
    return cache;
  }

  /** Returns the nanoseconds per key. */
  private static double time(Call call, Cache<Long, String> cache, Long[] keys) {
    if (call == Call.LOAD) {
      cache.clear();
    }
    int hits = 0;
    long start = System.nanoTime();
    for (Long key : keys) {
      if (cache.get(key) != null) {
        hits++;
      } else if (call == Call.LOAD) {
        cache.put(key, "value");
      }
    }
    long nanos = System.nanoTime() - start;
    if (hits != (call == Call.HIT ? KEYS : 0)) {
      throw new IllegalStateException(hits + " of " + KEYS + " calls hit in the round for " + call);
    }
    return (double) nanos / KEYS;
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
