package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.race;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.guarantees.Callbacks.Kind;
import io.cuckooclock.guarantees.Threads.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.processor.MutableEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A callback that calls the cache finishes or gets a {@code CacheException}; nothing hangs. */
class ReentryTest extends Fixture {
  private final Callbacks callbacks = new Callbacks();
  private final CuckooClockCache<String, String> cache = create(callbacks.wire(configuration()));

  @ParameterizedTest
  @EnumSource
  void aCallbackMayLoadAKeyWithTheSameHashCode(Kind kind) {
    callbacks.store.rows.put("BB", "inner");
    callbacks.once(kind, () -> cache.get("BB"));

    callbacks.createThrough(kind, cache, "Aa", "outer");

    assertThat(contents(cache)).containsOnly(entry("Aa", "outer"), entry("BB", "inner"));
  }

  @ParameterizedTest
  @EnumSource
  void aCallbackMayGrowTheTableAndEvict(Kind kind) {
    callbacks.once(kind, () -> range(0, 500).forEach(i -> cache.put("key" + i, "x".repeat(200))));

    callbacks.createThrough(kind, cache, "key", "outer");

    assertThat(cache.usage().evictions()).isPositive();
    assertThat(cache.get("key")).isEqualTo("outer");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOADER", "WRITER", "PROCESSOR", "EXPIRY_POLICY"})
  void aCallbackReadsItsOwnKeyWithoutLoadingIt(Kind kind) {
    callbacks.store.rows.put("key", "in the store");
    List<Object> seen = new ArrayList<>();
    callbacks.once(
        kind, () -> Collections.addAll(seen, cache.get("key"), cache.getAll(Set.of("key"))));

    callbacks.createThrough(kind, cache, "key", "outer");

    assertThat(seen).containsExactly(null, Map.of());
    assertThat(cache.get("key")).isEqualTo("outer");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOADER", "WRITER", "PROCESSOR", "LISTENER", "FILTER", "EXPIRY_POLICY"})
  void aCallbackThatWritesItsOwnKeyIsRefused(Kind kind) {
    Map<Write, Throwable> outcomes = new HashMap<>();
    callbacks.once(
        kind,
        () -> {
          for (Write write : EnumSet.of(Write.PUT, Write.PUT_ALL, Write.REMOVE, Write.INVOKE_SET)) {
            outcomes.put(write, catchThrowable(() -> write.apply(cache, "key")));
          }
        });

    callbacks.createThrough(kind, cache, "key", "outer");

    assertThat(outcomes.values()).hasSize(4).hasOnlyElementsOfType(CacheException.class);
    assertThat(contents(cache)).containsOnly(entry("key", "outer")).isEqualTo(callbacks.store.rows);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOADER", "WRITER", "PROCESSOR", "LISTENER", "FILTER", "EXPIRY_POLICY"})
  void aCallbackMayClearTheCache(Kind kind) {
    cache.put("other", "value");
    callbacks.once(kind, cache::clear);

    callbacks.createThrough(kind, cache, "key", "outer");

    assertThat(contents(cache)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aCallbackMayCloseTheManager(Kind kind) {
    callbacks.once(kind, manager::close);

    Throwable outcome = catchThrowable(() -> callbacks.createThrough(kind, cache, "key", "outer"));

    assertThat(cache.isClosed()).isTrue();
    if (outcome != null) {
      assertThat(outcome).isInstanceOfAny(IllegalStateException.class, CacheException.class);
    }
  }

  @Test
  void aLoadingFunctionMayRecurse() {
    assertThat(fibonacci(create(configuration()), 90)).isEqualTo(2_880_067_194_370_816_120L);
  }

  @Test
  void aCycleOfThreadsAcrossCachesIsBrokenWithACacheException() {
    List<Cache<String, String>> caches =
        List.of(create(configuration()), create(configuration()), create(configuration()));
    var allHoldTheirKey = new CountDownLatch(caches.size());
    List<Task<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < caches.size(); i++) {
      Cache<String, String> own = caches.get(i);
      Cache<String, String> next = caches.get((i + 1) % caches.size());
      Consumer<MutableEntry<String, String>> writeNext =
          entry -> {
            allHoldTheirKey.countDown();
            Threads.await(allHoldTheirKey);
            next.put("key", "from the neighbour");
          };
      tasks.add(start(() -> own.invoke("key", Write.processor(writeNext))));
    }

    assertThat(tasks.stream().map(Task::failure).filter(Objects::nonNull))
        .isNotEmpty()
        .hasOnlyElementsOfType(CacheException.class);
    caches.forEach(each -> each.put("key", "free again"));
  }

  @Test
  void aLongWaitThatIsNoCycleIsNotBroken() {
    var gate = new Threads.Gate();
    callbacks.once(Kind.WRITER, gate);
    Task<Void> owner = start(() -> cache.put("key", "first"));
    gate.awaitArrival();
    Task<Void> waiter =
        start(() -> cache.invoke("other", Write.processor(entry -> cache.put("key", "second"))));

    // Cycles are looked for after a second.
    assertThatThrownBy(() -> waiter.result().get(1500, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    gate.open();
    owner.join();
    waiter.join();

    assertThat(cache.get("key")).isEqualTo("second");
  }

  @Test
  void overlappingBulkCallsInAnyOrderAllSucceed() {
    List<String> keys = List.of("AaAa", "AaBB", "BBAa", "BBBB", "Aa", "BB", "c", "d");
    callbacks.store.beforeWrite = Thread::yield;

    race(
        4,
        thread -> {
          var random = new Random(thread);
          List<String> shuffled = new ArrayList<>(keys);
          for (int round = 0; round < 200; round++) {
            Collections.shuffle(shuffled, random);
            Map<String, String> batch = new LinkedHashMap<>();
            shuffled.subList(0, 5).forEach(key -> batch.put(key, "from " + thread));
            switch (random.nextInt(3)) {
              case 0 -> cache.putAll(batch);
              case 1 -> cache.removeAll(batch.keySet());
              default -> cache.getAll(batch.keySet());
            }
          }
        });

    assertThat(contents(cache)).isEqualTo(callbacks.store.rows);
  }

  private static long fibonacci(CuckooClockCache<Integer, Long> memo, int n) {
    return n < 2 ? n : memo.get(n, key -> fibonacci(memo, n - 1) + fibonacci(memo, n - 2));
  }
}
