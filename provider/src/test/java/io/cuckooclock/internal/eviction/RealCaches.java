package io.cuckooclock.internal.eviction;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.util.Properties;
import java.util.function.IntUnaryOperator;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.junit.jupiter.api.AfterEach;

/** For tests that meet the policies as users do, through JCache. */
abstract class RealCaches {
  private static final byte[] VALUE = new byte[100];

  private final CachingProvider provider = new CuckooClockCachingProvider();
  private int caches;

  @AfterEach
  void closeProvider() {
    provider.close();
  }

  /** Opens the test's manager with settings such as "budget=1MB". */
  CacheManager manager(String... settings) {
    var properties = new Properties();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("cuckooclock." + parts[0], parts[1]);
    }
    return provider.getCacheManager(null, null, properties);
  }

  static CuckooClockConfiguration<Integer, byte[]> configuration() {
    return new CuckooClockConfiguration<Integer, byte[]>().setStoreByValue(false);
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  CuckooClockCache<Integer, byte[]> create(CuckooClockConfiguration<Integer, byte[]> settings) {
    return manager().createCache("cache" + caches++, settings).unwrap(CuckooClockCache.class);
  }

  CuckooClockCache<Integer, byte[]> withEntries(int entries) {
    return create(configuration().setMaxEntries(entries));
  }

  /** Gets so many keys, puts after each miss, and returns the hit rate in percent. */
  static double play(Cache<Integer, byte[]> cache, int requests, IntUnaryOperator keyOfRequest) {
    int hits = 0;
    for (int request = 0; request < requests; request++) {
      int key = keyOfRequest.applyAsInt(request);
      if (cache.get(key) == null) {
        cache.put(key, VALUE);
      } else {
        hits++;
      }
    }
    return 100.0 * hits / requests;
  }
}
