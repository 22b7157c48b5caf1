package io.cuckooclock.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.MutableEntry;
import javax.cache.spi.CachingProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Plain writes, and hits that skip the clock, behave as the full paths do. */
class ShortcutsTest {
  private final CachingProvider provider = new CuckooClockCachingProvider();
  private final CuckooClockConfiguration<String, Integer> plain =
      new CuckooClockConfiguration<String, Integer>().setMaxEntries(100).setStoreByValue(false);

  @AfterEach
  void close() {
    provider.close();
  }

  @Test
  void noIncrementIsLost() {
    var cache = withOneKey(plain);
    Runnable count =
        () ->
            IntStream.range(0, 20_000)
                .forEach(i -> invoke(cache, entry -> entry.setValue(entry.getValue() + 1)));

    var other = CompletableFuture.runAsync(count);
    count.run();
    other.join();

    assertThat(cache.get("key")).isEqualTo(40_000);
  }

  @Test
  void newKeysEvictWhatTheFullPathEvicts() {
    var manager = provider.getCacheManager();
    List<Set<String>> survivors = new ArrayList<>();
    for (boolean fullPath : new boolean[] {false, true}) {
      var cache = manager.createCache("same", plain.setStatisticsEnabled(fullPath));
      new Random(1).ints(5_000, 0, 400).forEach(i -> cache.put("key" + i, i));
      Invariants.check(cache);
      Set<String> keys = new HashSet<>();
      cache.forEach(entry -> keys.add(entry.getKey()));
      survivors.add(keys);
      manager.destroyCache("same");
    }

    assertThat(survivors.get(0)).hasSize(100).isEqualTo(survivors.get(1));
  }

  @Test
  void newKeysRaceWithEvictionAndClearingAndLeaveTheCountsRight() {
    var cache = withOneKey(plain.setMaxEntries(2));
    Runnable write =
        () -> {
          for (int i = 0; i < 50_000; i++) {
            cache.put("key" + i % 7, i);
            if (i % 100 == 0) {
              cache.clear();
            }
          }
        };

    var other = CompletableFuture.runAsync(write);
    write.run();
    other.join();

    Invariants.check(cache);
    assertThat(cache.usage().entries()).isBetween(1L, 2L);
  }

  @Test
  void aNewKeyThatTheBudgetRefusesLeavesNoEntry() {
    var cache = (CuckooCache<String, Integer>) withOneKey(plain);
    var writes = cache.store().writeContext();
    writes.budget().close(writes.account()); // as a close on another thread begins

    cache.put("late", 1);

    assertThat(cache.containsKey("late")).isFalse();
    assertThat(writes.table()).hasSize(1);
  }

  @Test
  void aListenerThatArrivesDuringAPutHearsOfIt() {
    var cache = (CuckooCache<String, Integer>) withOneKey(plain);
    List<Integer> heard = new ArrayList<>();
    CacheEntryUpdatedListener<String, Integer> listener =
        events ->
            events.forEach(event -> heard.addAll(List.of(event.getOldValue(), event.getValue())));
    cache
        .store()
        .intercept(
            new Interceptor() {
              @Override
              public boolean ignores(Object value) { // the last step before the value is stored
                cache.registerCacheEntryListener(
                    new MutableCacheEntryListenerConfiguration<>(() -> listener, null, true, true));
                return true;
              }
            });

    cache.put("key", 1);

    assertThat(heard).containsExactly(0, 1);
  }

  @Test
  void aClearDuringAProcessorTakesItsValueToo() {
    var cache = withOneKey(plain);

    invoke(
        cache,
        entry -> {
          CompletableFuture.runAsync(cache::clear).join();
          entry.setValue(1);
        });

    assertThat(cache.get("key")).isNull();
    assertThat(cache.usage().entries()).isZero();
  }

  @Test
  void aProcessorThatFailsChangesNothingAndFreesTheKey() {
    var cache = withOneKey(plain);

    assertThatThrownBy(
            () ->
                invoke(
                    cache,
                    entry -> {
                      entry.setValue(1);
                      throw new IllegalStateException();
                    }))
        .isInstanceOf(EntryProcessorException.class);

    assertThat(cache.getAndPut("key", 2)).isZero();
    invoke(cache, MutableEntry::remove);
    assertThat(cache.usage().entries()).isZero();
  }

  @Test
  void whatIsCopiedEvenByReferenceTakesNoShortcut() {
    var cache = (CuckooCache<String, Integer>) withOneKey(plain);
    cache.store().copyByReferenceWith(value -> value + 100);

    cache.put("key", 1);
    assertThat(cache.store().reader().peekKey("key")).isEqualTo(101);
    invoke(cache, entry -> entry.setValue(2));
    assertThat(cache.store().reader().peekKey("key")).isEqualTo(102);
    assertThat(cache.get("key")).isEqualTo(202);
  }

  @Test
  void statisticsAndClosingTakeEffectAtOnce() {
    var cache = withOneKey(plain);

    cache.getCacheManager().enableStatistics(cache.getName(), true);
    cache.put("key", 1);
    assertThat(cache.get("key")).isOne();
    assertThat(cache.usage().puts()).isOne();
    assertThat(cache.usage().hits()).isOne();

    cache.getCacheManager().enableStatistics(cache.getName(), false);
    cache.close();
    assertThatThrownBy(() -> cache.get("key")).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void theFastCheckReadsTheClockNearADeadline() {
    var cache =
        withOneKey(plain.setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(Duration.ONE_HOUR)));

    for (int i = 0; i < 10_000; i++) {
      cache.put("key", i);
      assertThat(cache.get("key")).isEqualTo(i);
      cache.put("key", i, java.time.Duration.ofNanos(1));
      for (long putAt = System.nanoTime(); System.nanoTime() == putAt; ) {
        Thread.onSpinWait(); // some clocks tick more slowly than a put and a get take
      }
      assertThat(cache.get("key")).isNull();
    }
  }

  @Test
  void theFastCheckAlwaysReadsAUsersTimeSource() {
    var clock = new AtomicLong();
    var cache =
        withOneKey(
            plain
                .setTimeSourceFactory(() -> (LongSupplier) clock::get)
                .setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(Duration.ONE_DAY)));

    for (int i = 0; i < 10_000; i++) {
      cache.put("key", i);
      clock.addAndGet(java.time.Duration.ofDays(1).toNanos());
      assertThat(cache.get("key")).isNull();
    }
  }

  private CuckooClockCache<String, Integer> withOneKey(
      CuckooClockConfiguration<String, Integer> configuration) {
    var settings = new Properties();
    settings.setProperty("cuckooclock.expiry-check", "fast");
    var cache =
        (CuckooClockCache<String, Integer>)
            provider
                .getCacheManager(URI.create("shortcuts"), null, settings)
                .createCache("counts", configuration);
    cache.put("key", 0);
    return cache;
  }

  private static void invoke(
      CuckooClockCache<String, Integer> cache, Consumer<MutableEntry<String, Integer>> action) {
    cache.invoke(
        "key",
        (entry, arguments) -> {
          action.accept(entry);
          return null;
        });
  }
}
