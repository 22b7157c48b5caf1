package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static java.util.stream.Collectors.toSet;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.store.Invariants;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.JMX;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** A manager and a clock for each test, which ends with a check of the engine's invariants. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class Fixture {
  /** Held, because a logger that is collected forgets its level. */
  private static final Logger PROVIDER_LOG = Logger.getLogger("io.cuckooclock");

  final AtomicLong clock = new AtomicLong();
  final CacheManager manager = newManager(new Properties());
  private final List<Cache<?, ?>> checked = new ArrayList<>();

  static CacheManager newManager(Properties settings) {
    return Caching.getCachingProvider()
        .getCacheManager(URI.create("test-" + UUID.randomUUID()), null, settings);
  }

  /** These tests open thousands of managers and fail on purpose, all of which is logged. */
  @BeforeAll
  static void silenceLog() {
    PROVIDER_LOG.setLevel(Level.OFF);
  }

  @AfterAll
  static void restoreLog() {
    PROVIDER_LOG.setLevel(null);
  }

  @AfterEach
  final void checkInvariantsAndClose() {
    try (manager) {
      for (Cache<?, ?> cache : checked) {
        if (!cache.isClosed()) {
          // A notifier may still be removing an expired entry.
          eventually(() -> Invariants.check(cache));
        }
      }
    }
  }

  /** A cache that never evicts, on the test's clock, with statistics. */
  final <K, V> CuckooClockConfiguration<K, V> configuration() {
    return new CuckooClockConfiguration<K, V>()
        .setPinned(true)
        .setStatisticsEnabled(true)
        .setTimeSourceFactory(() -> (LongSupplier) clock::get);
  }

  final <K, V> CuckooClockCache<K, V> create(CuckooClockConfiguration<K, V> configuration) {
    Cache<K, V> cache = manager.createCache("cache" + checked.size(), configuration);
    checked.add(cache);
    return vendor(cache);
  }

  final void advance(Duration duration) {
    clock.addAndGet(duration.toNanos());
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  static <K, V> CuckooClockCache<K, V> vendor(Cache<K, V> cache) {
    return cache.unwrap(CuckooClockCache.class);
  }

  static <K, V> Map<K, V> contents(Cache<K, V> cache) {
    Map<K, V> contents = new HashMap<>();
    cache.forEach(entry -> contents.put(entry.getKey(), entry.getValue()));
    return contents;
  }

  static Set<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().collect(toSet());
  }

  static CacheStatisticsMXBean statistics(Cache<?, ?> cache) {
    String name =
        "javax.cache:type=CacheStatistics,CacheManager=%s,Cache=%s"
            .formatted(cache.getCacheManager().getURI(), cache.getName());
    return JMX.newMXBeanProxy(
        ManagementFactory.getPlatformMBeanServer(), objectName(name), CacheStatisticsMXBean.class);
  }

  static Set<ObjectName> mbeans(String pattern) {
    return ManagementFactory.getPlatformMBeanServer().queryNames(objectName(pattern), null);
  }

  private static ObjectName objectName(String name) {
    try {
      return new ObjectName(name);
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException(name, e);
    }
  }
}
