package io.cuckooclock.benchmarks.cluster;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.benchmarks.report.Table;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;

/** What a remote change costs its receiver, in a cache whose keys crowd into few hash codes. */
final class CompositeKeys {
  private static final int CHANGES = 10_000;
  private static final int WARM_UP_ROUNDS = 20;
  private static final int ROUNDS = 15;

  record Stock(int store, int product) {}

  private CompositeKeys() {}

  static Table measure(CuckooClockManager writer, CuckooClockManager reader) {
    var table = new Table("Stores", "Products", "Keys", "A remote change, µs");
    for (int[] size : new int[][] {{50, 1000}, {1000, 50}, {1000, 1000}}) {
      try (Cache<Stock, Boolean> near = writer.createCache("stock", new MutableConfiguration<>());
          Cache<Stock, Boolean> far = reader.createCache("stock", new MutableConfiguration<>())) {
        for (int key = 0; key < size[0] * size[1]; key++) {
          load(far, new Stock(key / size[1], key % size[1]));
        }
        var random = new Random(1);
        double[] rounds =
            DoubleStream.generate(() -> round(near, far, size[0], size[1], random))
                .limit(WARM_UP_ROUNDS + ROUNDS)
                .skip(WARM_UP_ROUNDS)
                .sorted()
                .toArray();
        table.add(size[0], size[1], size[0] * size[1], rounds[ROUNDS / 2]);
      }
    }
    return table;
  }

  private static double round(
      Cache<Stock, Boolean> near,
      Cache<Stock, Boolean> far,
      int stores,
      int products,
      Random random) {
    List<Stock> keys =
        Stream.generate(() -> new Stock(random.nextInt(stores), random.nextInt(products)))
            .distinct()
            .limit(CHANGES)
            .toList();
    long before = transportNanos();
    keys.forEach(near::remove);
    while (far.containsKey(keys.get(CHANGES - 1))) {
      LockSupport.parkNanos(1_000_000);
    }
    long spent = transportNanos() - before;
    keys.forEach(key -> load(far, key));
    return spent / 1e3 / CHANGES;
  }

  private static void load(Cache<Stock, Boolean> cache, Stock key) {
    while (cache.get(key) == null) {
      cache.put(key, true);
    }
  }

  /** The processor time of the threads that read messages and apply them. */
  private static long transportNanos() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("cuckooclock-lettuce"))
        .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
        .sum();
  }
}
