package io.cuckooclock.internal.weighing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Weigher;
import io.cuckooclock.internal.objects.Samples.Sample;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.Factory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Awkward values as an application meets them: in a real cache. */
@Timeout(120)
@SuppressWarnings("JavaUtilDate")
class ThroughTheCacheTest {
  private static final long MEGABYTE = 1 << 20;

  private final CacheManager manager = new CuckooClockCachingProvider().getCacheManager();

  static final class Link {
    Link next;
  }

  @AfterEach
  void close() {
    manager.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChainOfAMillionIsStoredIfItFitsAndElseRefusedAndCounted(boolean byValue) {
    Link chain = null;
    for (int i = 0; i < 1_000_000; i++) {
      Link link = new Link();
      link.next = chain;
      chain = link;
    }
    var large = cache("large", 48 * MEGABYTE, byValue);
    var small = cache("small", MEGABYTE, byValue);
    small.put("key", "old");

    large.put("key", chain);
    small.put("key", chain);

    assertThat(large.containsKey("key")).isTrue();
    assertThat(large.usage().bytes()).isGreaterThan(16_000_000);
    assertThat(small.containsKey("key")).isFalse();
    assertThat(small.usage().oversizedRefusals()).isOne();
  }

  @Test
  void thousandsOfObjectsAreNoReasonToRefuseAValue() {
    var cache = cache("maps", 10 * MEGABYTE, true);
    var map = new HashMap<String, Date>();
    for (int i = 0; i < 9_000; i++) {
      map.put("key " + i, new Date(i));
    }

    cache.put("key", map);

    assertThat(cache.get("key")).isEqualTo(map).isNotSameAs(map);
    assertThat(cache.usage().bytes()).isBetween(MEGABYTE * 9 / 10, MEGABYTE * 3 / 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theMachineryThatAValueReachesIsNeitherChargedNorCopied(boolean byValue) {
    var cache = cache("machinery", MEGABYTE, byValue);
    Object[] machinery = {
      Thread.currentThread(),
      getClass().getClassLoader(),
      manager,
      manager.getCachingProvider(),
      cache
    };
    cache.put("key", new Object[machinery.length]);
    long withNulls = cache.usage().bytes();

    cache.put("key", machinery);

    assertThat(cache.usage().bytes()).isEqualTo(withNulls);
    assertThat((Object[]) cache.get("key")).containsExactly(machinery);
  }

  @ParameterizedTest
  @MethodSource("io.cuckooclock.internal.objects.Lazy#values")
  void aLazyValueGoesInAndOutWithoutLoading(Sample lazy) {
    var cache = cache("lazy", MEGABYTE, true);
    Object value = lazy.make();

    cache.put("key", value);

    assertThat(cache.get("key").getClass()).isEqualTo(value.getClass());
  }

  @Test
  void aValueThatCannotBeCopiedChangesNothing() {
    var cache = cache("closed", MEGABYTE, true);
    cache.put("key", "old");
    long before = cache.usage().bytes();

    assertThatThrownBy(() -> cache.put("key", List.of(new ByteArrayInputStream(new byte[1]))))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("ByteArrayInputStream", "[0]", "store-by-value");

    assertThat(cache.get("key")).isEqualTo("old");
    assertThat(cache.usage().bytes()).isEqualTo(before);
  }

  @Test
  void aKeyIsIsolatedOnTheWayInAndOut() {
    var cache = cache("keys", MEGABYTE, true);
    Date key = new Date(1);

    cache.put(key, "value");
    key.setTime(2);
    ((Date) cache.iterator().next().getKey()).setTime(3);

    assertThat(cache.get(new Date(1))).isEqualTo("value");
  }

  @SuppressWarnings("JdkObsolete")
  static Stream<Supplier<Collection<Integer>>> changing() {
    return Stream.of(
        ArrayList::new,
        LinkedList::new,
        ArrayDeque::new,
        HashSet::new,
        () -> Collections.newSetFromMap(new TreeMap<>()));
  }

  /** By reference the put succeeds. By value it may fail, and then the old value stays. */
  @ParameterizedTest
  @MethodSource("changing")
  void aValueThatAnotherThreadChangesLeavesTheAccountsStraight(
      Supplier<Collection<Integer>> maker) {
    var byReference = cache("by-reference", MEGABYTE, false);
    var byValue = cache("by-value", MEGABYTE, true);
    byValue.put("key", "old");
    byReference.put("key", "old");
    long baseline = byReference.usage().bytes() + byValue.usage().bytes();
    Collection<Integer> value = maker.get();
    var done = new AtomicBoolean();
    var changer =
        CompletableFuture.runAsync(() -> churn(value, done), task -> new Thread(task).start());

    try {
      for (int i = 0; i < 500; i++) {
        byReference.put("key", value);
        try {
          byValue.put("key", value);
        } catch (CacheException changed) {
          assertThat(changed).hasMessageStartingWith("Cannot copy");
        }
        assertThat(byReference.containsKey("key") && byValue.containsKey("key")).isTrue();
      }
    } finally {
      done.set(true);
      changer.join();
    }

    byValue.put("key", "old");
    byReference.put("key", "old");
    assertThat(byReference.usage().bytes() + byValue.usage().bytes()).isEqualTo(baseline);
  }

  private static void churn(Collection<Integer> value, AtomicBoolean done) {
    for (int i = 0; !done.get(); i++) {
      value.add(i);
      if (i >= 100) {
        value.remove(i - 100);
      }
    }
  }

  @Test
  void aWeigherAndACopierStandInForAClosedClass() {
    Factory<Weigher<String, ByteArrayOutputStream>> weigher =
        () -> (name, report) -> 100 + name.length() + report.size();
    Factory<Copier<ByteArrayOutputStream>> copier =
        () ->
            report -> {
              var copy = new ByteArrayOutputStream(report.size());
              copy.writeBytes(report.toByteArray());
              return copy;
            };
    Cache<String, ByteArrayOutputStream> reports =
        manager.createCache(
            "reports",
            new CuckooClockConfiguration<String, ByteArrayOutputStream>()
                .setWeigherFactory(weigher)
                .setCopierFactory(copier));
    var report = new ByteArrayOutputStream();
    report.writeBytes(new byte[500_000]);

    reports.put("annual", report);
    report.reset();

    assertThat(reports.get("annual").size()).isEqualTo(500_000);
    assertThat(((CuckooClockCache<?, ?>) reports).usage().bytes()).isBetween(500_000L, 550_000L);
  }

  private CuckooClockCache<Object, Object> cache(String name, long budget, boolean byValue) {
    var configuration = new CuckooClockConfiguration<>().setBudget(budget).setStoreByValue(byValue);
    return (CuckooClockCache<Object, Object>) manager.createCache(name, configuration);
  }
}
