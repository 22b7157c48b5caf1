package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.race;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.EvictionListener;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryExpiredListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Operations on one key are atomic, while other keys come, go and resize the table. */
class AtomicityTest extends Fixture {
  private static final int THREADS = 4;
  private static final int ROUNDS = 5_000;
  private static final int HOT = -1;

  @ParameterizedTest
  @EnumSource
  void noIncrementIsLostWhileTheTableGrowsAndShrinks(Increment increment) {
    Cache<Integer, Integer> cache = create(configuration());
    cache.put(HOT, 0);

    race(
        THREADS,
        thread -> {
          for (int round = 0; round < ROUNDS; round++) {
            increment.apply(cache);
            int filler = thread * ROUNDS + round % 1000;
            if (round / 1000 % 2 == 0) {
              cache.put(filler, round);
            } else {
              assertThat(cache.remove(filler)).isTrue();
            }
          }
        });

    assertThat(cache.get(HOT)).isEqualTo(THREADS * ROUNDS);
  }

  @Test
  void putIfAbsentHasOneWinner() {
    Cache<Integer, Integer> cache = create(configuration());
    Map<Integer, Integer> winners = new ConcurrentHashMap<>();

    race(
        THREADS,
        thread -> {
          for (int key = 0; key < ROUNDS; key++) {
            if (cache.putIfAbsent(key, thread)) {
              assertThat(winners.put(key, thread)).isNull();
            }
          }
        });

    assertThat(contents(cache)).hasSize(ROUNDS).isEqualTo(winners);
  }

  @ParameterizedTest
  @EnumSource
  void everyValueLeavesExactlyOnceUnderEvictionAndExpiry(Eviction eviction) {
    var departures = new AtomicIntegerArray(THREADS * ROUNDS);
    EvictionListener<Integer, Integer> evicted = (key, value) -> departures.incrementAndGet(value);
    CacheEntryExpiredListener<Integer, Integer> expired =
        events -> events.forEach(event -> departures.incrementAndGet(event.getOldValue()));
    CuckooClockConfiguration<Integer, Integer> configuration =
        Lifetimes.afterCreation(Lifetimes.millis(30)).applyTo(configuration());
    var cache =
        create(
            configuration
                .setMaxEntries(16)
                .setEviction(eviction)
                .setEvictionListenerFactory(() -> evicted)
                .addCacheEntryListenerConfiguration(
                    new MutableCacheEntryListenerConfiguration<>(() -> expired, null, true, true)));

    race(
        THREADS,
        thread -> {
          var random = new Random(thread);
          for (int value = thread * ROUNDS; value < (thread + 1) * ROUNDS; value++) {
            int key = random.nextInt(32);
            Integer displaced =
                switch (random.nextInt(3)) {
                  case 0 -> cache.putIfAbsent(key, value) ? null : Integer.valueOf(value);
                  case 1 -> Objects.requireNonNullElse(cache.getAndReplace(key, value), value);
                  default -> cache.getAndPut(key, value);
                };
            if (displaced != null) {
              departures.incrementAndGet(displaced);
            }
            advance(Duration.ofNanos(random.nextInt(1_000_000)));
          }
        });
    advance(Duration.ofSeconds(1));
    cache.cleanUp();

    eventually(
        () ->
            assertThat(IntStream.range(0, departures.length()).filter(i -> departures.get(i) != 1))
                .as("values that were lost or left twice")
                .isEmpty());
    assertThat(cache.usage().evictions()).isPositive();
    assertThat(cache.usage().expirations()).isPositive();
  }

  @Test
  void aReaderNeverMissesALastingKeyNorGoesBackInTime() {
    Cache<Integer, Integer> cache = create(configuration());
    range(-64, 0).forEach(key -> cache.put(key, 0));
    Task<Void> writer =
        start(
            () -> {
              for (int version = 1; version <= 10; version++) {
                for (int key = -64; key < ROUNDS; key++) {
                  cache.put(key, version);
                }
                cache.removeAll(range(0, ROUNDS));
              }
            });

    int[] seen = new int[64];
    while (!writer.isDone()) {
      for (int i = 0; i < seen.length; i++) {
        Integer version = cache.get(-1 - i);
        assertThat(version).isGreaterThanOrEqualTo(seen[i]);
        seen[i] = version;
      }
    }
    writer.join();
  }

  @Test
  void aStampedeLoadsOnce() {
    var store = new Store<String, String>();
    store.rows.put("key", "value");
    var gate = new Gate();
    store.beforeLoad = gate;
    var cache = create(store.readThrough(configuration()));
    List<Callable<String>> reads =
        List.of(
            () -> cache.get("key"),
            () -> cache.getAll(Set.of("key")).get("key"),
            () -> cache.get("key", key -> "a second load"),
            () -> cache.invoke("key", (entry, arguments) -> entry.getValue()));

    List<Task<String>> readers =
        IntStream.range(0, 16).mapToObj(i -> Threads.call(reads.get(i % 4)).awaitParked()).toList();
    gate.open();

    assertThat(readers).extracting(Task::join).containsOnly("value");
    assertThat(store.calls).hasSize(1);
  }

  @Test
  void aWriteThatMeetsALoadIsNotOverwrittenByIt() {
    var gate = new Gate();
    CuckooClockCache<String, String> cache = create(configuration());
    Function<String, String> slowLoad =
        key -> {
          gate.run();
          return "stale";
        };
    var load = start(() -> cache.get("key", slowLoad));
    gate.awaitArrival();

    var removal = start(() -> cache.remove("key")).awaitParked();
    gate.open();
    load.join();
    removal.join();

    assertThat(cache.containsKey("key")).isFalse();
  }

  @Test
  void aWriteThroughStoreAndTheCacheAgree() {
    var store = new Store<Integer, Integer>();
    store.beforeWrite = Thread::yield;
    var cache = create(store.readThrough(store.writeThrough(configuration())));

    for (int round = 0; round < 40; round++) {
      int seed = round * THREADS;
      race(
          THREADS,
          thread -> {
            var random = new Random(seed + thread);
            for (int i = 0; i < 25; i++) {
              int key = random.nextInt(6);
              int value = random.nextInt();
              switch (random.nextInt(8)) {
                case 0 -> cache.put(key, value);
                case 1 -> cache.putAll(Map.of(key, value, key + 1, value));
                case 2 -> cache.remove(key);
                case 3 -> cache.removeAll(Set.of(key, key + 2));
                case 4 -> cache.putIfAbsent(key, value);
                case 5 -> cache.getAll(Set.of(key, key + 1));
                case 6 -> cache.removeAll();
                default -> cache.invoke(key, Write.processor(entry -> entry.setValue(value)));
              }
            }
          });
      assertThat(contents(cache)).isEqualTo(store.rows);
    }
  }

  @Test
  void removingAllTakesNoNewKeyPastTheWriter() {
    var store = new Store<Integer, Integer>();
    var cache = create(store.writeThrough(configuration()));
    var done = new AtomicBoolean();

    race(
        THREADS,
        thread -> {
          for (int key = thread; !done.get(); key += THREADS) {
            if (thread % 2 == 0) {
              cache.removeAll();
            } else {
              cache.putAll(Map.of(key, 0, -key, 0));
              done.compareAndSet(false, key > 20 * ROUNDS);
            }
          }
        });

    assertThat(contents(cache).keySet()).isEqualTo(store.rows.keySet());
  }

  @Test
  void statisticsAreExact() {
    Cache<Integer, Integer> cache =
        create(this.<Integer, Integer>configuration().setMaxEntries(50));
    var hits = new AtomicLong();
    var created = new AtomicLong();
    var removed = new AtomicLong();

    race(
        THREADS,
        thread -> {
          var random = new Random(thread);
          for (int i = 0; i < ROUNDS; i++) {
            hits.addAndGet(cache.get(random.nextInt(200)) == null ? 0 : 1);
            (cache.getAndPut(random.nextInt(200), i) == null ? created : hits).incrementAndGet();
            removed.addAndGet(cache.remove(random.nextInt(200)) ? 1 : 0);
          }
        });

    var statistics = statistics(cache);
    assertThat(statistics.getCacheHits()).isEqualTo(hits.get());
    assertThat(statistics.getCacheMisses()).isEqualTo(2L * THREADS * ROUNDS - hits.get());
    assertThat(statistics.getCachePuts()).isEqualTo(THREADS * ROUNDS);
    assertThat(statistics.getCacheRemovals()).isEqualTo(removed.get());
    assertThat(statistics.getCacheEvictions())
        .isPositive()
        .isEqualTo(created.get() - removed.get() - contents(cache).size());
  }

  enum Increment {
    REPLACE,
    INVOKE,
    TAKE_AND_PUT_BACK;

    void apply(Cache<Integer, Integer> cache) {
      while (!attempt(cache, cache.get(HOT))) {
        LockSupport.parkNanos(1); // whoever has taken the counter may need this core
      }
    }

    private boolean attempt(Cache<Integer, Integer> cache, Integer seen) {
      return switch (this) {
        case REPLACE -> cache.replace(HOT, seen, seen + 1);
        case INVOKE ->
            cache.invoke(HOT, Write.processor(entry -> entry.setValue(entry.getValue() + 1)))
                == null;
        case TAKE_AND_PUT_BACK ->
            seen != null && cache.remove(HOT, seen) && cache.putIfAbsent(HOT, seen + 1);
      };
    }
  }
}
