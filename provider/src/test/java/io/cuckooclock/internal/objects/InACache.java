package io.cuckooclock.internal.objects;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.cache.spi.CachingProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives a test caches with the settings that it names, and the warnings that they log. */
public abstract class InACache {
  protected static final long MEGABYTE = 1 << 20;

  private static final Logger LOG = Logger.getLogger("io.cuckooclock");

  protected final List<String> warnings = new CopyOnWriteArrayList<>();
  private final CachingProvider provider = new CuckooClockCachingProvider();
  private int managers;

  @BeforeEach
  final void listen() {
    LOG.setFilter(
        line -> line.getLevel().equals(Level.WARNING) && !warnings.add(line.getMessage()));
  }

  @AfterEach
  final void close() {
    provider.close();
    LOG.setFilter(null);
  }

  /** A cache of a megabyte, in a manager of its own; each setting is a key, "=" and a value. */
  protected final CuckooClockCache<Object, Object> cache(String... settings) {
    Properties properties = new Properties();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("cuckooclock." + parts[0], parts[1]);
    }
    return (CuckooClockCache<Object, Object>)
        provider
            .getCacheManager(URI.create("values-" + managers++), null, properties)
            .createCache("values", new CuckooClockConfiguration<>().setBudget(MEGABYTE));
  }

  /** Returns a hit on the value. */
  @SuppressWarnings("unchecked")
  protected final <T> T hit(T value) {
    var cache = cache();
    cache.put(1, value);
    return (T) cache.get(1);
  }

  /** Returns what a cache charges for the value alone. */
  protected static long charge(CuckooClockCache<Object, Object> cache, Object key, Object value) {
    cache.put(key, 0);
    long before = cache.usage().bytes();
    cache.put(key, value);
    return cache.usage().bytes() - before;
  }
}
