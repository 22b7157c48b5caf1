package io.cuckooclock.benchmarks.providers;

import java.net.URI;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import javax.cache.spi.CachingProvider;

/** The JCache providers that are compared. */
public enum Provider {
  CUCKOOCLOCK("CuckooClock", "io.cuckooclock.spi.CuckooClockCachingProvider"),
  CAFFEINE("Caffeine", "com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider"),
  CACHE2K("cache2k", "org.cache2k.jcache.provider.JCacheProvider"),
  EHCACHE("Ehcache", "org.ehcache.jsr107.EhcacheCachingProvider");

  private static final Map<Provider, CachingProvider> LOADED = new ConcurrentHashMap<>();
  private static final AtomicInteger CACHES = new AtomicInteger();

  /** Held here because the logging framework forgets the level of a logger that is collected. */
  private static final Logger OUR_LOG = Logger.getLogger("io.cuckooclock");

  private final String title;
  private final String className;

  Provider(String title, String className) {
    this.title = title;
    this.className = className;
  }

  /** Returns the name as its makers write it. */
  public String title() {
    return title;
  }

  /** Returns the name of the {@link CachingProvider} class. */
  public String className() {
    return className;
  }

  /** Returns the default manager. */
  public CacheManager manager() {
    return LOADED.computeIfAbsent(this, Provider::load).getCacheManager();
  }

  /** Returns this provider's own configuration for the description; ours can be tuned further. */
  public <K, V> Configuration<K, V> configuration(CacheSpec<K, V> spec) {
    return switch (this) {
      case CUCKOOCLOCK -> Configurations.cuckooClock(spec);
      case CAFFEINE -> Configurations.caffeine(spec);
      case CACHE2K -> Configurations.cache2k(spec);
      case EHCACHE -> Configurations.ehcache(spec);
    };
  }

  /** Creates a cache with a new name. */
  public <K, V> Cache<K, V> create(CacheSpec<K, V> spec) {
    return create("cache-" + CACHES.incrementAndGet(), spec);
  }

  /** Creates a cache, in the default manager unless it needs settings of its own. */
  public <K, V> Cache<K, V> create(String name, CacheSpec<K, V> spec) {
    CacheManager manager =
        this == CUCKOOCLOCK && spec.fastExpiryCheck ? managerWithFastExpiryCheck() : manager();
    Cache<K, V> cache = manager.createCache(name, configuration(spec));
    if (spec.statistics) {
      // Ehcache's own configuration has no place for this.
      manager.enableStatistics(name, true);
    }
    return cache;
  }

  /** Frees a cache and its name. */
  public static void destroy(Cache<?, ?> cache) {
    cache.getCacheManager().destroyCache(cache.getName());
  }

  private CacheManager managerWithFastExpiryCheck() {
    var settings = new Properties();
    settings.setProperty("cuckooclock.expiry-check", "fast");
    return manager().getCachingProvider().getCacheManager(URI.create("urn:fast"), null, settings);
  }

  /** {@link javax.cache.Caching} would load all four into a JVM that measures one. */
  private CachingProvider load() {
    OUR_LOG.setLevel(Level.WARNING);
    try {
      return Class.forName(className)
          .asSubclass(CachingProvider.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(title + " cannot be loaded", e);
    }
  }
}
