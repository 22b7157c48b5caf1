package io.cuckooclock.guarantees;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.internal.manager.Environment;
import io.cuckooclock.internal.manager.Managers;
import io.cuckooclock.internal.store.Invariants;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.Cache;
import javax.cache.Caching;

/**
 * A manager on a clock of its own, whose caches hold values that weigh as many bytes as they say.
 */
final class SharedBudget implements AutoCloseable {
  private final AtomicLong nanoTime = new AtomicLong();
  private final List<Cache<?, ?>> caches = new ArrayList<>();
  final CuckooClockManager manager;

  /** Takes settings such as "eviction=lru". */
  SharedBudget(long bytes, String... settings) {
    var properties = new Properties();
    properties.setProperty("cuckooclock.budget", Long.toString(bytes));
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("cuckooclock." + parts[0], parts[1]);
    }
    manager =
        new Managers(Caching.getCachingProvider(), new Environment(nanoTime::get, true))
            .open(URI.create("shared"), getClass().getClassLoader(), properties)
            .unwrap(CuckooClockManager.class);
  }

  static CuckooClockConfiguration<Integer, Integer> sized() {
    return new CuckooClockConfiguration<Integer, Integer>()
        .setStoreByValue(false)
        .setWeigherFactory(() -> (key, bytes) -> bytes);
  }

  /** Reads the key, stores it on a miss, and returns whether it hit. */
  static boolean request(Cache<Integer, Integer> cache, int key, int bytes) {
    boolean hit = cache.get(key) != null;
    if (!hit) {
      cache.put(key, bytes);
    }
    return hit;
  }

  CuckooClockCache<Integer, Integer> create(String name) {
    return create(name, sized());
  }

  <K, V> CuckooClockCache<K, V> create(String name, CuckooClockConfiguration<K, V> configuration) {
    Cache<K, V> cache = manager.createCache(name, configuration);
    caches.add(cache);
    return Fixture.vendor(cache);
  }

  void advance(Duration duration) {
    nanoTime.addAndGet(duration.toNanos());
  }

  @Override
  public void close() {
    try (manager) {
      caches.removeIf(Cache::isClosed);
      Threads.eventually(() -> Invariants.check(caches.toArray(Cache<?, ?>[]::new)));
    }
  }
}
