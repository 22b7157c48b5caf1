package io.cuckooclock.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.Usage.Invalidation;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.Factory;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CuckooClockMetricsTest {
  private static final long BUDGET = 256 * 1024;

  private final CacheManager manager = new CuckooClockCachingProvider().getCacheManager();
  private final MeterRegistry registry = new SimpleMeterRegistry();

  /** A field, as a registry refers to it only weakly. */
  private CuckooClockManager node;

  @AfterEach
  void close() {
    manager.close();
  }

  private static CuckooClockConfiguration<Integer, byte[]> counted() {
    return new CuckooClockConfiguration<Integer, byte[]>()
        .setStatisticsEnabled(true)
        .setBudget(BUDGET);
  }

  private double value(String meter, String... tags) {
    return registry.get(meter).tags(tags).meter().measure().iterator().next().getValue();
  }

  private static void readThrough(Cache<Integer, byte[]> cache, int key) {
    if (cache.get(key) == null) {
      cache.put(key, new byte[1000]);
    }
  }

  @Test
  void countsForACacheOfAnyNameThatIsCreatedLater() {
    new CuckooClockMetrics(manager).bindTo(registry);
    String name = "app:p.C.m(int,long)*";
    Cache<Integer, byte[]> cache = manager.createCache(name, counted());
    for (int call = 0; call < 10; call++) {
      readThrough(cache, call % 3);
    }
    cache.remove(0);

    assertThat(value("cache.gets", "cache", name, "result", "hit")).isEqualTo(7);
    assertThat(value("cache.gets", "cache", name, "result", "miss")).isEqualTo(3);
    assertThat(value("cache.puts")).isEqualTo(3);
    assertThat(value("cache.removals")).isEqualTo(1);
    assertThat(value("cache.size")).isEqualTo(2);
    assertThat(value("cache.hit.rate")).isEqualTo(0.7);
    assertThat(value("cache.hit.rate.recent")).isEqualTo(0.7);
    assertThat(value("cache.hit.rate.recent.at.twice.budget")).isEqualTo(0.7);
    assertThat(registry.find("cuckooclock.invalidation.messages").meters()).isEmpty();
  }

  @Test
  void showsWhatAMissCostsAndWhatHitsHaveSaved() {
    Cache<Integer, byte[]> cache =
        manager.createCache("costly", counted().setMissCost(java.time.Duration.ofMillis(250)));
    new CuckooClockMetrics(manager).bindTo(registry);

    for (int call = 0; call < 5; call++) {
      readThrough(cache, 0);
    }

    assertThat(value("cache.miss.cost")).isEqualTo(0.25);
    assertThat(value("cache.time.saved")).isEqualTo(1);
  }

  @Test
  void countsRefreshesAndLoadsInFlightAsJmxDoes() throws JMException {
    var clock = new AtomicLong();
    var cache =
        (CuckooClockCache<Integer, byte[]>)
            manager.createCache(
                "renewed",
                counted()
                    .setTimeSourceFactory(() -> (LongSupplier) clock::get)
                    .setExpiryPolicyFactory(
                        CreatedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ONE_HOUR))
                    .setRefreshAfterWrite(java.time.Duration.ofNanos(1)));
    new CuckooClockMetrics(manager).bindTo(registry);
    IntStream.range(0, 6).forEach(key -> cache.put(key, new byte[1]));
    clock.incrementAndGet();
    for (int key = 0; key < 6; key++) {
      var source = new CompletableFuture<byte[]>();
      assertThat(cache.getAsync(key, k -> source)).isCompleted();
      if (key < 3) {
        source.complete(new byte[2]);
      } else if (key < 5) {
        source.completeExceptionally(new IllegalStateException("the source is down"));
      }
    }

    assertThat(value("cache.refreshes", "result", "success")).isEqualTo(3);
    assertThat(value("cache.refreshes", "result", "failure")).isEqualTo(2);
    assertThat(value("cache.loads.in.flight")).isEqualTo(1);
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName bean =
        server.queryNames(new ObjectName("io.cuckooclock:Cache=renewed,*"), null).iterator().next();
    assertThat(
            server
                .getAttributes(bean, new String[] {"Refreshes", "FailedRefreshes", "LoadsInFlight"})
                .asList())
        .extracting(Attribute::getValue)
        .containsExactly(3L, 2L, 1L);
  }

  @Test
  void showsAFullBudgetAndWhatTwiceOfItWouldEarn() {
    Cache<Integer, byte[]> cache = manager.createCache("early", counted());
    new CuckooClockMetrics(manager, Tags.of("shop", "a"), name -> Tags.of("name", name))
        .bindTo(registry);
    new Random(1).ints(20_000, 0, 450).forEach(key -> readThrough(cache, key));
    cache.put(-1, new byte[(int) BUDGET]);

    assertThat(value("cache.budget", "shop", "a", "name", "early", "cache", "early"))
        .isEqualTo(BUDGET);
    assertThat(value("cache.bytes")).isBetween(0.8 * BUDGET, 1.0 * BUDGET);
    assertThat(value("cache.evictions")).isEqualTo(value("cache.puts") - value("cache.size"));
    assertThat(value("cache.refusals")).isEqualTo(1);
    assertThat(value("cache.hit.rate.at.twice.budget"))
        .isGreaterThan(value("cache.hit.rate") + 0.1);
    assertThat(value("cuckooclock.bytes", "shop", "a"))
        .isGreaterThanOrEqualTo(value("cache.bytes"));
    assertThat((long) value("cuckooclock.budget"))
        .isEqualTo(Runtime.getRuntime().maxMemory() / 4 + BUDGET);
  }

  @Test
  void countsExpirationsWithoutStatistics() {
    AtomicLong nanos = new AtomicLong();
    Factory<LongSupplier> time = () -> nanos::get;
    new CuckooClockMetrics(manager).bindTo(registry);
    Cache<Integer, byte[]> cache =
        manager.createCache(
            "timed",
            new CuckooClockConfiguration<Integer, byte[]>()
                .setMaxEntries(10)
                .setTimeSourceFactory(time)
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_MINUTE)));
    cache.put(1, new byte[1]);
    nanos.set(java.time.Duration.ofMinutes(2).toNanos());
    cache.unwrap(CuckooClockCache.class).cleanUp();

    assertThat(value("cache.expirations")).isEqualTo(1);
    assertThat(value("cache.budget")).isNaN();
    assertThat(value("cache.hit.rate")).isNaN();
  }

  @Test
  void aDestroyedCacheMakesWayForItsSuccessor() {
    new CuckooClockMetrics(manager).bindTo(registry);
    manager.createCache("gone", counted());
    readThrough(manager.createCache("again", counted()), 1);
    manager.destroyCache("gone");
    manager.destroyCache("again");
    Cache<Integer, byte[]> successor = manager.createCache("again", counted());
    readThrough(successor, 1);
    readThrough(successor, 2);

    assertThat(value("cache.puts", "cache", "again")).isEqualTo(2);
    assertThat(registry.find("cache.puts").tag("cache", "gone").meters()).isEmpty();

    manager.close();
    assertThat(value("cache.puts", "cache", "again")).isEqualTo(2);
  }

  @Test
  void showsTheLinkToOtherNodes() {
    Invalidation link =
        answering(
            Invalidation.class,
            Map.of(
                "state", Invalidation.State.OUT_OF_STEP,
                "degraded", true,
                "messagesSent", 1L,
                "messagesReceived", 2L,
                "messagesDropped", 3L,
                "resynchronizations", 4L));
    Usage usage = answering(Usage.class, Map.of("invalidation", link));
    node = answering(CuckooClockManager.class, Map.of("usage", usage));
    UsageMeters.ofManager(registry, node, Tags.empty());

    assertThat(value("cuckooclock.invalidation.in.step")).isZero();
    assertThat(value("cuckooclock.invalidation.degraded")).isOne();
    assertThat(value("cuckooclock.invalidation.messages", "result", "sent")).isEqualTo(1);
    assertThat(value("cuckooclock.invalidation.messages", "result", "received")).isEqualTo(2);
    assertThat(value("cuckooclock.invalidation.messages", "result", "dropped")).isEqualTo(3);
    assertThat(value("cuckooclock.invalidation.resynchronizations")).isEqualTo(4);
  }

  private static <T> T answering(Class<T> type, Map<String, Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> answers.get(method.getName())));
  }
}
