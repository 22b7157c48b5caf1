package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import java.net.URI;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;

/** A manager in this JVM with one cache. Each manager is a node of its own. */
final class Node implements AutoCloseable {
  private static final AtomicInteger COUNT = new AtomicInteger();

  final CacheManager manager;
  final Cache<Object, String> cache;

  /** Each setting is "key=value", with the key after "cuckooclock.". */
  Node(String uri, String... settings) {
    Properties properties = new Properties();
    properties.setProperty("cuckooclock.invalidation.uri", uri);
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("cuckooclock." + parts[0], parts[1]);
    }
    manager =
        Caching.getCachingProvider()
            .getCacheManager(URI.create("node-" + COUNT.incrementAndGet()), null, properties);
    cache = manager.createCache("prices", new MutableConfiguration<Object, String>());
  }

  Usage.Invalidation link() {
    return manager.unwrap(CuckooClockManager.class).usage().invalidation();
  }

  boolean isInStep() {
    return link().state() == Usage.Invalidation.State.IN_STEP;
  }

  /** Reads through the cache as an application does, until the value stays cached. */
  void warm(Object key, String value) {
    eventually(
        () -> {
          if (cache.get(key) == null) {
            cache.put(key, value);
          }
          assertThat(cache.get(key)).isEqualTo(value);
        });
  }

  /** Shows that a message reaches the other node, and with it all that were sent before. */
  void assertInvalidates(Node other) {
    eventually(
        () -> {
          assertThat(isInStep()).isTrue();
          other.warm("probe", "old");
          long resynchronizations = other.link().resynchronizations();
          cache.remove("probe");
          eventually(() -> assertThat(other.cache.containsKey("probe")).isFalse());
          assertThat(other.isInStep()).isTrue();
          assertThat(other.link().resynchronizations()).isEqualTo(resynchronizations);
        });
  }

  @Override
  public void close() {
    manager.close();
  }
}
