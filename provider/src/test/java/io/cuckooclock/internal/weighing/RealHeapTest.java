package io.cuckooclock.internal.weighing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.guarantees.Jvm;
import io.cuckooclock.internal.manager.Environment;
import io.cuckooclock.internal.manager.Managers;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.net.URI;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the collector finds, each time in a JVM of its own, whose assertions are the test's. */
class RealHeapTest {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void aGigabytePassesThroughASmallHeapWithNoSettings() throws Exception {
    fork(Gigabyte.class, "-Xmx128m", "-XX:+UseG1GC");
  }

  @Test
  void everyWayOfEmptyingACacheGivesTheHeapBack() throws Exception {
    fork(Emptying.class, "-Xmx128m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0");
  }

  @Test
  void arraysThatEachTakeAPageOfZgcDoNotExhaustTheHeap() throws Exception {
    fork(LargeArrays.class, "-Xmx100m", "-XX:+UseZGC", "-Dsizes=270");
  }

  static Stream<Arguments> collectorsAndHeaps() {
    return Stream.of("G1", "Parallel", "Z", "Shenandoah")
        .flatMap(
            collector ->
                Stream.of(64, 100, 128, 256, 512, 1024).map(heap -> arguments(collector, heap)));
  }

  /** Takes some minutes, so it runs only with {@code -Dmatrix=true}. */
  @ParameterizedTest
  @MethodSource("collectorsAndHeaps")
  @EnabledIfSystemProperty(named = "matrix", matches = "true")
  void norDoArraysOfAnySizeUnderAnyCollector(String collector, int heap) throws Exception {
    String sizes = "-Dsizes=64,130,255,257,270,350,513,700,1025,1400,2048";
    fork(LargeArrays.class, "-Xmx" + heap + "m", "-XX:+Use" + collector + "GC", sizes);
  }

  /** Passes a heap's worth of arrays of each size, in KB, through the default budget. */
  static final class LargeArrays {
    public static void main(String[] args) {
      CacheManager manager = Caching.getCachingProvider().getCacheManager();
      Cache<Long, byte[]> cache = manager.createCache("values", new MutableConfiguration<>());
      long key = 0;
      for (String size : System.getProperty("sizes").split(",", -1)) {
        byte[] value = new byte[Integer.parseInt(size) * 1024];
        for (long n = Runtime.getRuntime().maxMemory() / value.length; n > 0; n--) {
          cache.put(key++, value);
        }

        Usage usage = manager.unwrap(CuckooClockManager.class).usage();
        assertThat(usage.bytes()).isGreaterThan(usage.budget().orElseThrow() / 2);
        cache.clear();
      }
    }
  }

  static final class Gigabyte {
    public static void main(String[] args) {
      CacheManager manager = Caching.getCachingProvider().getCacheManager();
      Cache<Long, byte[]> cache = manager.createCache("values", new MutableConfiguration<>());
      long baseline = liveHeap();
      Random random = new Random(1);
      long key = 0;
      // The first size is just over half a G1 region, so each such array takes a whole one.
      for (int size : new int[] {530_000, 50_000, 2_000}) {
        for (long written = 0; written < 342 * MEGABYTE; written += size) {
          cache.put(key++, new byte[size + random.nextInt(100)]);
        }

        Usage usage = manager.unwrap(CuckooClockManager.class).usage();
        double budget = usage.budget().orElseThrow();
        assertThat(budget).isEqualTo(32.0 * MEGABYTE);
        assertThat(usage.bytes() / budget).as("charged, at %d", size).isBetween(0.95, 1.0);
        assertThat((liveHeap() - baseline) / budget).as("live, at %d", size).isBetween(0.9, 1.1);
      }
    }
  }

  static final class Emptying {
    private static final long BUDGET = 8 * MEGABYTE;

    /** Far less than the table or the filter of a full cache. */
    private static final long NOISE = 64 * 1024;

    enum Way {
      CLEAR,
      REMOVE_ALL,
      EXPIRY,
      DESTROY
    }

    public static void main(String[] args) {
      for (Way way : Way.values()) {
        fillAndEmpty(way, 100); // loads the classes
        long left = fillAndEmpty(way, 250_000);
        assertThat(left).as("heap left after %s", way).isLessThan(NOISE);
      }
    }

    private static long fillAndEmpty(Way way, int entries) {
      AtomicLong now = new AtomicLong();
      Properties settings = new Properties();
      settings.setProperty("cuckooclock.budget", Long.toString(BUDGET));
      try (CacheManager manager =
          new Managers(new CuckooClockCachingProvider(), new Environment(now::get, true))
              .open(URI.create("emptying"), Emptying.class.getClassLoader(), settings)) {
        var configuration =
            new MutableConfiguration<Integer, Integer>()
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_MINUTE));
        var cache =
            (CuckooClockCache<Integer, Integer>) manager.createCache("cache", configuration);
        CuckooClockManager accounts = manager.unwrap(CuckooClockManager.class);
        long charged = accounts.usage().bytes();
        long live = liveHeap();
        for (int i = 0; i < entries; i++) {
          cache.put(i, i);
        }
        assertThat(accounts.usage().bytes())
            .isGreaterThan(Math.min(BUDGET * 9 / 10, 64L * entries));

        switch (way) {
          case CLEAR -> cache.clear();
          case REMOVE_ALL -> cache.removeAll();
          case EXPIRY -> {
            now.addAndGet(TimeUnit.MINUTES.toNanos(2));
            cache.cleanUp();
          }
          case DESTROY -> {
            manager.destroyCache("cache");
            manager.createCache("cache", configuration);
          }
        }

        assertThat(accounts.usage().bytes()).as("charged after %s", way).isEqualTo(charged);
        try {
          return liveHeap() - live;
        } finally {
          Reference.reachabilityFence(cache);
        }
      }
    }
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private static void fork(Class<?> main, String... options) throws Exception {
    Jvm.run(Jvm.THIS_JDK, main, java.time.Duration.ofMinutes(5), options);
  }
}
