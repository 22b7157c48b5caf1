package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.SharedBudget.sized;
import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.EventType;
import javax.cache.expiry.CreatedExpiryPolicy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What slow listeners hold up is bounded for the whole budget, however many caches have one. */
class BacklogTest extends Fixture {
  private static final int BUDGET = 32 << 20;
  private static final int CACHES = 24;
  private static final int VALUE = 16 << 10;

  private final Gate gate = new Gate();

  @AfterEach
  void openTheGate() {
    gate.open();
  }

  @Test
  void stalledListenersTogetherQueueAQuarterOfTheBudgetAndOnlyTheirWritersWait() {
    try (var budget = new SharedBudget(BUDGET)) {
      var written = new AtomicLong();
      var enough = new AtomicBoolean();
      List<Task<Void>> writers = new ArrayList<>();
      for (int i = 0; i < CACHES; i++) {
        var cache = budget.create("stalled" + i);
        Recorder.listeningTo(cache, false).afterEvent = event -> gate.run();
        writers.add(
            start(
                () -> {
                  for (int key = 0; key < 2000 && !enough.get(); key++) {
                    written.addAndGet(VALUE);
                    cache.put(key, VALUE);
                  }
                }));
        eventually(
            () ->
                assertThat(writers.get(writers.size() - 1).thread().getState())
                    .isEqualTo(Thread.State.TIMED_WAITING));
      }
      var healthy = budget.create("healthy");
      var listener = Recorder.listeningTo(healthy, false);

      range(0, 100).forEach(key -> healthy.put(key, VALUE));

      eventually(() -> assertThat(listener.events).hasSize(100));
      // Each listener is in the middle of one event, and its writer waits after one more.
      assertThat(written).hasValueBetween(BUDGET / 8L, BUDGET / 4L + 2 * CACHES * VALUE);
      enough.set(true);
      gate.open();
      writers.forEach(Task::join);
    }
  }

  @ParameterizedTest(name = "synchronous: {0}")
  @ValueSource(booleans = {true, false})
  void expiredEntriesWaitInTheBudgetAndAllAreAnnouncedInTheEnd(boolean synchronous) {
    try (var budget = new SharedBudget(BUDGET, "cache.*.expire-after-write=200ms")) {
      var heard = new AtomicLong();
      CacheEntryExpiredListener<Integer, Integer> listener =
          events -> {
            gate.run();
            heard.incrementAndGet();
          };
      var stalled = stalledCache(budget, listener, synchronous);
      var other = budget.create("other");
      int entries = BUDGET * 9 / 10 / VALUE;
      range(0, entries).forEach(key -> stalled.put(key, VALUE));

      budget.advance(Duration.ofSeconds(1));
      other.put(0, 1);
      gate.awaitArrival();
      IntStream.range(0, BUDGET / VALUE).forEach(key -> other.put(key, VALUE));

      assertThat(stalled.usage().entries()).isGreaterThan(entries * 8L / 10);
      assertThat((entries + other.usage().entries()) * VALUE)
          .isBetween((long) BUDGET, BUDGET * 5L / 4 + 2 * VALUE);
      gate.open();
      eventually(() -> assertThat(heard).hasValue(entries));
    }
  }

  @Test
  void aCacheWhoseExpiryListenerIsFarBehindDisplacesNoOther() {
    try (var budget = new SharedBudget(BUDGET, "cache.stalled.expire-after-write=200ms")) {
      var stalled = budget.create("stalled");
      var other = budget.create("other");
      Recorder.listeningTo(stalled, true).afterEvent =
          event -> {
            if (event.type() == EventType.EXPIRED) {
              gate.run();
            }
          };
      range(0, 800).forEach(key -> other.put(key, VALUE));

      for (int key = 0; key < 5000; key++) {
        stalled.put(key, VALUE);
        budget.advance(Duration.ofMillis(10));
      }

      assertThat(other.usage().entries()).isEqualTo(800);
      assertThat(stalled.usage().refusals()).isPositive();
      gate.open();
    }
  }

  @Test
  void aStalledExpiryListenerLeavesRoomForOtherCachesAndTakesNoneOfTheirReserves() {
    try (var budget = new SharedBudget(BUDGET, "cache.stalled.expire-after-write=200ms")) {
      CacheEntryExpiredListener<Integer, Integer> listener = events -> gate.run();
      var stalled = stalledCache(budget, listener, true);
      var other = budget.create("other");
      range(0, 20).forEach(key -> other.put(key, VALUE));
      IntConsumer later = key -> budget.advance(Duration.ofSeconds(1));

      IntStream.range(0, 4000).forEach(later.andThen(key -> stalled.put(key, VALUE)));
      other.put(20, BUDGET / 11);
      assertThat(other.usage().refusals()).isZero();
      other.remove(20);
      IntStream.range(4000, 6000).forEach(later.andThen(key -> stalled.putIfAbsent(key, VALUE)));

      assertThat(other.usage().entries()).isEqualTo(20);
      gate.open();
    }
  }

  @Test
  void aValueThatIsTooLargeCountsAsItsOwnSize() {
    try (var budget = new SharedBudget(64 << 10)) {
      var cache = budget.create("cache", new CuckooClockConfiguration<Integer, byte[]>());
      Recorder.listeningTo(cache, false).afterEvent = event -> gate.run();

      start(() -> range(0, 8).forEach(key -> cache.put(key, new byte[100 << 10]))).join();

      assertThat(cache.usage().oversizedRefusals()).isEqualTo(8);
      gate.open();
    }
  }

  @Test
  void hundredsOfStalledListenersDelayNoOther() {
    try (var budget = new SharedBudget(BUDGET)) {
      for (int i = 0; i < 200; i++) {
        var cache = budget.create("stalled" + i);
        Recorder.listeningTo(cache, false).afterEvent = event -> gate.run();
        cache.put(0, 1);
      }
      var healthy = budget.create("healthy");
      var listener = Recorder.listeningTo(healthy, false);

      healthy.put(0, 1);

      eventually(() -> assertThat(listener.events).hasSize(1));
      gate.open();
    }
  }

  @Test
  void thousandsOfListenersThatTakeAMillisecondShareAFewThreads() {
    try (var budget = new SharedBudget(BUDGET)) {
      Set<Thread> threads = ConcurrentHashMap.newKeySet();
      var delivered = new CountDownLatch(4000);
      List<Cache<Integer, Integer>> caches = new ArrayList<>();
      for (int i = 0; i < 2000; i++) {
        caches.add(budget.create("cache" + i));
        Recorder.listeningTo(caches.get(i), false).afterEvent =
            event -> {
              threads.add(Thread.currentThread());
              LockSupport.parkNanos(1_000_000);
              delivered.countDown();
            };
      }

      range(0, 2).forEach(key -> caches.forEach(cache -> cache.put(key, 1)));

      Threads.await(delivered);
      assertThat(threads).hasSizeLessThan(100);
    }
  }

  @Test
  void slowListenersOfManyCachesFitASmallHeap() throws Exception {
    assertThat(
            Jvm.run(
                Jvm.THIS_JDK,
                BacklogTest.class,
                Duration.ofMinutes(2),
                "-Xmx128m",
                "-XX:+ExitOnOutOfMemoryError"))
        .contains("synchronous true", "synchronous false");
  }

  private static CuckooClockCache<Integer, Integer> stalledCache(
      SharedBudget budget,
      CacheEntryExpiredListener<Integer, Integer> listener,
      boolean synchronous) {
    return budget.create(
        "stalled",
        sized()
            .addCacheEntryListenerConfiguration(
                new MutableCacheEntryListenerConfiguration<>(
                    () -> listener, null, false, synchronous)));
  }

  /** Writes several times the heap, for a few seconds, into the default budget. */
  public static void main(String[] args) {
    silenceLog();
    for (boolean synchronous : List.of(true, false)) {
      CacheManager manager = newManager(new Properties());
      var ended = new AtomicBoolean();
      CacheEntryExpiredListener<Integer, byte[]> slow =
          events -> LockSupport.parkNanos(ended.get() ? 0 : 20_000_000);
      var configuration =
          new MutableConfiguration<Integer, byte[]>()
              .setExpiryPolicyFactory(
                  CreatedExpiryPolicy.factoryOf(
                      new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, 200)))
              .addCacheEntryListenerConfiguration(
                  new MutableCacheEntryListenerConfiguration<>(
                      () -> slow, null, false, synchronous));
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(3);
      Threads.race(
          CACHES,
          thread -> {
            var cache = manager.createCache("cache" + thread, configuration);
            for (int key = 0; System.nanoTime() < end; key++) {
              cache.put(key, new byte[VALUE]);
              LockSupport.parkNanos(1_000_000);
            }
          });
      System.out.printf("synchronous %s: %d MB of heap%n", synchronous, Jvm.liveHeap() >> 20);
      ended.set(true);
      manager.close();
    }
  }
}
