package io.cuckooclock.benchmarks.heap;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.jvm.LiveHeap;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;

/**
 * Writes and reads back new values in three caches, a budget's worth in each round, until the live
 * heap stops growing. It runs in a JVM of its own.
 */
public final class Overfill {
  private static final int CACHES = 3;
  private static final int FEWEST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 12;
  private static final double SETTLED = 0.05;

  private final Provider provider;
  private final boolean byValue;
  private final long budget;

  private Overfill(Provider provider, boolean byValue, long budget) {
    this.provider = provider;
    this.byValue = byValue;
    this.budget = budget;
  }

  /**
   * Takes the provider, whether by value, the budget in bytes, and shapes. For each shape it
   * answers the live heap divided by the budget: after the last round, and at its highest.
   */
  public static void main(String[] args) {
    var overfill =
        new Overfill(
            Provider.valueOf(args[0]), Boolean.parseBoolean(args[1]), Long.parseLong(args[2]));
    for (int i = 3; i < args.length; i++) {
      Child.answer(overfill.measure(Shape.valueOf(args[i])));
    }
  }

  private double[] measure(Shape shape) {
    Random random = new Random(1);
    // Whatever is loaded or learnt on first use belongs to the baseline.
    List<Cache<Long, Object>> warmUp = open();
    write(warmUp, shape, random, 100);
    warmUp.forEach(Provider::destroy);
    long baseline = LiveHeap.bytes();

    List<Cache<Long, Object>> caches = open();
    double last = 0;
    double highest = 0;
    for (int round = 1; round <= MOST_ROUNDS; round++) {
      write(caches, shape, random, budget / shape.roughBytes);
      double previous = last;
      last = (double) (LiveHeap.bytes() - baseline) / budget;
      highest = Math.max(highest, last);
      if (round >= FEWEST_ROUNDS && last - previous < SETTLED) {
        break;
      }
    }
    caches.forEach(Provider::destroy);
    return new double[] {last, highest};
  }

  /** Ehcache's caches cannot share a limit, so each gets a third. */
  private List<Cache<Long, Object>> open() {
    List<Cache<Long, Object>> caches = new ArrayList<>();
    CacheManager manager = provider.manager();
    for (int i = 0; i < CACHES; i++) {
      if (provider == Provider.CUCKOOCLOCK) {
        manager.unwrap(CuckooClockManager.class).resizeBudget(budget);
        var configuration = new MutableConfiguration<Long, Object>().setStoreByValue(byValue);
        caches.add(manager.createCache("overfilled-" + i, configuration));
      } else {
        var spec = CacheSpec.of(Long.class, Object.class).bytes(budget / CACHES).byValue(byValue);
        caches.add(provider.create(spec));
      }
    }
    return caches;
  }

  /** The read matters: it must leave nothing behind in the stored value. */
  private static void write(
      List<Cache<Long, Object>> caches, Shape shape, Random random, long values) {
    for (long i = 0; i < values; i++) {
      Cache<Long, Object> cache = caches.get((int) (i % CACHES));
      Long key = random.nextLong();
      cache.put(key, shape.make(random));
      cache.get(key);
    }
  }
}
