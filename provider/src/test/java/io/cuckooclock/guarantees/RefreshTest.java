package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.call;
import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.guarantees.Recorder.Event;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.integration.CacheLoaderException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Refresh at 1 s and expiry at 10 s, which makes the pause after a failure 1 s. */
class RefreshTest extends Fixture {
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final Store<String, String> store = new Store<>();
  private final CuckooClockCache<String, String> cache = create(store.readThrough(refreshing()));
  private final Gate gate = new Gate();

  enum Read {
    READ_THROUGH,
    BULK,
    FUNCTION,
    ASYNC
  }

  private <K, V> CuckooClockConfiguration<K, V> refreshing() {
    return this.<K, V>configuration()
        .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Lifetimes.seconds(10)))
        .setRefreshAfterWrite(SECOND);
  }

  private String read(Read read) {
    return switch (read) {
      case READ_THROUGH -> cache.get("key");
      case BULK -> cache.getAll(Set.of("key")).get("key");
      case FUNCTION -> cache.get("key", store::load);
      case ASYNC -> cache.getAsync("key", this::loadOnAnotherThread).join();
    };
  }

  private CompletableFuture<String> loadOnAnotherThread(String key) {
    return CompletableFuture.supplyAsync(() -> store.load(key), Threads::start);
  }

  /** Leaves an old value that is due, and a new one at the source. */
  private void age() {
    cache.put("key", Write.OLD);
    store.rows.put("key", "fresh");
    advance(SECOND);
  }

  /** Returns the caller that has set off a refresh, which then waits at the gate. */
  private Task<String> stalledRefresh(Read read) {
    age();
    store.beforeLoad = gate;
    Task<String> caller = call(() -> read(read));
    gate.awaitArrival();
    return caller;
  }

  private void awaitRest() {
    eventually(() -> assertThat(cache.usage().loadsInFlight()).isZero());
  }

  @ParameterizedTest
  @EnumSource
  void aValueIsRenewedOnceWhileOthersHit(Read read) {
    var listener = Recorder.listeningTo(cache, true);
    Task<String> first = stalledRefresh(read);

    race(8, thread -> assertThat(read(read)).isEqualTo(Write.OLD));
    if (read != Read.FUNCTION) {
      assertThat(first.join()).as("nobody waits").isEqualTo(Write.OLD);
    }
    assertThat(cache.usage().loadsInFlight()).isOne();
    gate.open();
    awaitRest();

    assertThat(first.join()).isEqualTo(read == Read.FUNCTION ? "fresh" : Write.OLD);
    assertThat(read(read)).isEqualTo("fresh");
    assertThat(store.calls).hasSize(1);
    assertThat(cache.usage().refreshes()).isOne();
    assertThat(List.of(cache.usage().hits(), cache.usage().misses())).containsExactly(10L, 0L);
    assertThat(listener.events).endsWith(Event.updated("key", Write.OLD, "fresh"));
  }

  @Test
  void aValueIsDueFromItsRefreshAgeAndThenLivesAsANewOne() {
    cache.put("key", "first");
    advance(SECOND.minusNanos(1));
    assertThat(cache.get("key", key -> "early")).isEqualTo("first");
    advance(Duration.ofNanos(1));
    assertThat(cache.get("key", key -> "second")).isEqualTo("second");

    advance(Duration.ofSeconds(10).minusNanos(1));
    assertThat(cache.containsKey("key")).isTrue();
    advance(Duration.ofNanos(1));
    assertThat(cache.containsKey("key")).isFalse();
  }

  @Test
  void aReadThatCannotLoadHitsUntilTheDeadline() {
    CuckooClockCache<String, String> plain = create(refreshing());
    plain.put("key", "value");
    advance(Duration.ofSeconds(9));

    assertThat(List.of(plain.get("key"), plain.get("key"))).containsOnly("value");
    assertThat(plain.usage().refreshes() + plain.usage().failedRefreshes()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aFailingSourceIsOutlastedUpToTheDeadlineAndAskedOnceInAPause(Read read) {
    age();
    store.beforeLoad = Failure.UNCHECKED;
    for (int tenths = 10; tenths < 100; tenths++) {
      for (int i = 0; i < 5; i++) {
        assertThat(read(read)).isEqualTo(Write.OLD);
      }
      long failures = tenths / 10;
      eventually(() -> assertThat(cache.usage().failedRefreshes()).isEqualTo(failures));
      awaitRest();
      advance(Duration.ofMillis(100));
    }

    assertThat(store.calls).hasSize(9);
    assertThatThrownBy(() -> read(read)).matches(Failure::isBehind);
    store.beforeLoad = () -> {};
    assertThat(read(read)).isEqualTo("fresh");
  }

  @Test
  void aValueThatHasExpiredOrWasRemovedIsNoFallback() {
    for (Runnable loss :
        List.<Runnable>of(
            () -> advance(Duration.ofSeconds(9)), cache::clear, () -> cache.remove("key"))) {
      cache.clear();
      advance(SECOND);
      age();
      Function<String, String> failing =
          key -> {
            loss.run();
            throw new IllegalStateException("the source is down");
          };

      assertThatThrownBy(() -> cache.get("key", failing)).isInstanceOf(CacheLoaderException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWriteDuringARefreshNeitherWaitsNorLoses(Read read) {
    List<Consumer<Cache<String, String>>> changes = new ArrayList<>();
    Write.changing().forEach(write -> changes.add(it -> write.apply(it, "key")));
    changes.add(Cache::clear);
    changes.add(Cache::removeAll);
    for (var change : changes) {
      cache.clear();
      advance(Duration.ofMinutes(1));
      age();
      var stall = new Gate();
      store.beforeLoad = stall;
      Task<String> caller = call(() -> read(read));
      stall.awaitArrival();
      change.accept(cache);
      Map<String, String> afterChange = contents(cache);
      stall.open();
      caller.join();
      awaitRest();

      assertThat(contents(cache)).isEqualTo(afterChange).doesNotContainValue(Write.OLD);
    }
    assertThat(cache.usage().refreshes()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aCallerThatFindsTheValueExpiredJoinsItsRefresh(Read read) {
    stalledRefresh(read);
    advance(Duration.ofSeconds(9));
    Task<String> late = call(() -> read(read)).awaitParked();
    gate.open();

    assertThat(late.join()).isEqualTo("fresh");
    assertThat(store.calls).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void aValueThatTheSourceNoLongerHasGoes(Read read) {
    age();
    store.rows.clear();
    read(read);

    eventually(() -> assertThat(cache.containsKey("key")).isFalse());
  }

  @Test
  void aRefreshThatHangsIsReplacedAfterAMinute() {
    var lasting =
        create(
            this.<String, String>refreshing()
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Lifetimes.seconds(3600))));
    lasting.put("key", "old");
    advance(SECOND);
    assertThat(lasting.getAsync("key", key -> new CompletableFuture<>())).isCompleted();
    advance(Duration.ofSeconds(59));
    assertThat(lasting.get("key", key -> "early")).isEqualTo("old");
    advance(SECOND);

    assertThat(lasting.get("key", key -> "new")).isEqualTo("new");
    assertThat(lasting.usage().failedRefreshes()).isOne();
  }

  @Test
  void aLifetimeOfItsOwnIsDueAtTheSameDistanceFromItsDeadlineButAfterAPause() {
    cache.put("long", "old", Duration.ofSeconds(20));
    cache.put("short", "old", Duration.ofSeconds(5));
    assertThat(cache.get("short", key -> "new")).isEqualTo("old");
    advance(SECOND);
    assertThat(cache.get("short", key -> "new")).isEqualTo("new");

    advance(Duration.ofSeconds(9));
    assertThat(cache.get("long", key -> "new")).isEqualTo("old");
    advance(SECOND);
    assertThat(cache.get("long", key -> "new")).isEqualTo("new");
  }

  @Test
  void aFullQueueSkipsRefreshesAndNoReaderWaits() {
    Store<Integer, Integer> numbers = new Store<>();
    var many = create(numbers.readThrough(refreshing()));
    Set<Integer> keys = range(0, 3000);
    keys.forEach(key -> many.put(key, 0));
    keys.forEach(key -> numbers.rows.put(key, 1));
    numbers.beforeLoad = gate;
    advance(SECOND);

    assertThat(many.getAll(keys).values()).containsOnly(0);
    eventually(() -> assertThat(numbers.calls).hasSize(64));
    many.remove(1000);
    assertThat(many.get(1000, key -> 1)).as("a miss does not wait for the queue").isOne();
    gate.open();
    eventually(() -> assertThat(many.usage().refreshes()).isBetween(1023L, 1024L));

    eventually(
        () -> assertThat(many.getAll(keys).values()).as("later reads ask again").containsOnly(1));
    assertThat(numbers.calls).hasSize(2999);
  }

  @Test
  void racingCallersRefreshEachValueOnce() {
    CuckooClockCache<Integer, Integer> numbers = create(refreshing());
    range(0, 5000).forEach(key -> numbers.put(key, 0));
    advance(SECOND);
    var loads = new AtomicInteger();
    race(
        8, thread -> range(0, 5000).forEach(key -> numbers.get(key, k -> loads.incrementAndGet())));

    assertThat(loads).hasValue(5000);
  }
}
