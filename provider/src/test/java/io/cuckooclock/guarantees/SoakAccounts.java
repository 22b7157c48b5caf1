package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockConfiguration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/**
 * Counters in a database, cached by value with read-through and write-through. The database takes
 * only a counter's next number, so it notices a lost update; a read below the last acknowledged
 * number is stale.
 */
final class SoakAccounts implements Soak.Traffic {
  private static final int KEYS = 20_000;

  private final AtomicLongArray database = new AtomicLongArray(KEYS);
  private final AtomicLongArray acknowledged = new AtomicLongArray(KEYS);
  private final Queue<String> lostUpdates = new ConcurrentLinkedQueue<>();
  private final Cache<Integer, long[]> cache;

  SoakAccounts(CacheManager manager) {
    var lifetime = Lifetimes.seconds(3600);
    CacheEntryUpdatedListener<Integer, long[]> listener = events -> Soak.mayFail();
    Copier<long[]> copier =
        value -> {
          Soak.mayFail();
          return value.clone();
        };
    cache =
        manager.createCache(
            "accounts",
            Lifetimes.of(lifetime, null, lifetime)
                .whenAsked(Soak::mayFail)
                .applyTo(new CuckooClockConfiguration<Integer, long[]>())
                .setCacheLoaderFactory(Database::new)
                .setReadThrough(true)
                .setCacheWriterFactory(Database::new)
                .setWriteThrough(true)
                .setCopierFactory(() -> copier)
                .setStatisticsEnabled(true)
                .addCacheEntryListenerConfiguration(
                    new MutableCacheEntryListenerConfiguration<>(
                        () -> listener, null, true, true)));
  }

  @Override
  public Cache<?, ?> cache() {
    return cache;
  }

  @Override
  public void step(SplittableRandom random) {
    int key = random.nextInt(random.nextBoolean() ? 8 : KEYS - 1);
    long floor = acknowledged.get(key);
    switch (random.nextInt(8)) {
      case 0, 1 -> acknowledged.accumulateAndGet(key, increment(key), Math::max);
      case 2 -> assertFresh(cache.getAll(Set.of(key, key + 1)).get(key), floor);
      case 3 -> cache.remove(key);
      default -> assertFresh(cache.get(key), floor);
    }
    if (random.nextInt(500_000) == 0) {
      cache.clear();
    }
  }

  @Override
  public void checkAtRest() {
    assertThat(lostUpdates).isEmpty();
    for (int key = 0; key < KEYS; key++) {
      acknowledged.set(key, database.get(key)); // a write whose listener failed counts too
    }
  }

  private long increment(int key) {
    return cache.invoke(
        key,
        (entry, arguments) -> {
          long next = entry.getValue()[0] + 1;
          entry.setValue(row(next));
          Soak.mayFail();
          return next;
        });
  }

  private static void assertFresh(long[] row, long floor) {
    if (row[0] < floor) {
      throw new AssertionError("stale read: " + row[0] + " after " + floor);
    }
  }

  /** Each number has its own size, so that updates change weights. */
  private static long[] row(long number) {
    long[] row = new long[1 + (int) ((number + 7) * 37 % 400)];
    row[0] = number;
    return row;
  }

  /** Deleting only drops the cached copy: a counter goes on from its last number. */
  private final class Database
      implements CacheLoader<Integer, long[]>, CacheWriter<Integer, long[]> {
    @Override
    public long[] load(Integer key) {
      long[] row = row(database.get(key));
      Soak.mayFail();
      return row;
    }

    @Override
    public Map<Integer, long[]> loadAll(Iterable<? extends Integer> keys) {
      Map<Integer, long[]> rows = new HashMap<>();
      keys.forEach(key -> rows.put(key, load(key)));
      return rows;
    }

    @Override
    public void write(Cache.Entry<? extends Integer, ? extends long[]> entry) {
      long[] row = entry.getValue();
      long number = row[0];
      Soak.mayFail();
      long previous = database.getAndSet(entry.getKey(), number);
      if (number != previous + 1) {
        lostUpdates.add("key " + entry.getKey() + " went from " + previous + " to " + number);
      }
    }

    @Override
    public void writeAll(Collection<Cache.Entry<? extends Integer, ? extends long[]>> entries) {
      entries.forEach(this::write);
    }

    @Override
    public void delete(Object key) {
      Soak.mayFail();
    }

    @Override
    public void deleteAll(Collection<?> keys) {
      keys.forEach(this::delete);
    }
  }
}
