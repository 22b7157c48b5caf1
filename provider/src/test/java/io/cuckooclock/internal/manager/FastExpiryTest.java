package io.cuckooclock.internal.manager;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.budget.PublishedTime;
import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.settings.ManagerSettings;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.store.CacheContext;
import io.cuckooclock.internal.support.Callbacks;
import io.cuckooclock.internal.weighing.GraphWeigher;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.net.URI;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * A manager publishes only the system's time, so this test puts a cache together as {@link Caches}
 * does, but with a clock of its own behind both the budget and the published time.
 */
class FastExpiryTest {
  private static final long DEADLINE = TimeUnit.HOURS.toNanos(1);
  private static final long HORIZON = TimeUnit.SECONDS.toNanos(11);

  private final Thread testThread = Thread.currentThread();
  private final AtomicLong clock = new AtomicLong();
  private final AtomicLong readingsByTheTest = new AtomicLong();
  private final Ticker ticker = Ticker.following(this::readClock);
  private final ThreadPools threads = new ThreadPools();
  private final PublishedTime published = new PublishedTime(ticker, threads.reaper());
  private final CacheManager manager = new CuckooClockCachingProvider().getCacheManager();

  @AfterEach
  void close() {
    published.close();
    threads.close();
    manager.close();
  }

  @Test
  void aHitFarFromItsDeadlineReadsNoClockAndYetTheEntryExpiresExactly() {
    try (var cache = cacheWithALifetimeOfOneHour()) {
      cache.put("key", "value");

      publishAt(DEADLINE - HORIZON - 1);
      eventually( // a hit that meets a publication does read the clock
          () -> {
            readingsByTheTest.set(0);
            assertThat(cache.get("key")).isEqualTo("value");
            assertThat(readingsByTheTest).hasValue(0);
          });

      // From here on it makes no difference whether the reaper is on time.
      publishAt(DEADLINE - HORIZON);
      clock.set(DEADLINE - 1);
      assertThat(cache.get("key")).isEqualTo("value");
      clock.set(DEADLINE);
      assertThat(cache.get("key")).isNull();
    }
  }

  private long readClock() {
    if (Thread.currentThread().equals(testThread)) {
      readingsByTheTest.incrementAndGet();
    }
    return clock.get();
  }

  /** Checks in this order, as nothing is far off while a publication of any age is under way. */
  private void publishAt(long now) {
    clock.set(now);
    published.start();
    eventually(
        () -> {
          assertThat(published.isFarOff(now + HORIZON + 1)).isTrue();
          assertThat(published.isFarOff(now + HORIZON)).isFalse();
        });
  }

  private CuckooCache<String, String> cacheWithALifetimeOfOneHour() {
    var properties = new Properties();
    properties.setProperty("cuckooclock.cache.fast.expire-after-write", "1h");
    CacheSettings<String, String> settings =
        ManagerSettings.load(URI.create("test:fast"), getClass().getClassLoader(), properties)
            .resolve("fast", new MutableConfiguration<>());
    var context =
        new CacheContext(
            manager,
            new GraphWeigher(Descriptions.standard()),
            new GraphCopier(Descriptions.standard()),
            threads.notifiers(),
            threads.loaders(),
            published,
            () -> UsageSnapshot.NO_LINK,
            closing -> {});
    var budget =
        new Budget(Limit.bytes(1 << 20), Eviction.CLOCK, false, LayoutSizes.INSTANCE, ticker, null);
    return new CuckooCache<>(context, settings, budget, new Callbacks());
  }
}
