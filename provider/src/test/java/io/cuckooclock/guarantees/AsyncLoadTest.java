package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.call;
import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.race;
import static io.cuckooclock.guarantees.Threads.start;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.integration.CacheLoaderException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsyncLoadTest extends Fixture {
  private final CuckooClockCache<String, String> cache = create(configuration());
  private final CompletableFuture<String> source = new CompletableFuture<>();

  private static <V> CompletableFuture<V> never(Object key) {
    throw new AssertionError("a second load of " + key);
  }

  @Test
  void callersShareOneLoadAndEachGetsACopy() {
    CuckooClockCache<List<String>, List<String>> lists = create(configuration());
    var loaded = new CompletableFuture<List<String>>();
    List<String> key = new ArrayList<>(List.of("key"));
    var first = lists.getAsync(key, k -> loaded);
    var second = lists.getAsync(List.of("key"), AsyncLoadTest::never);
    key.clear();
    var spoiled = first.thenAccept(List::clear);
    loaded.complete(new ArrayList<>(List.of("value")));

    assertThat(spoiled).isCompleted();
    assertThat(second).isCompletedWithValue(List.of("value"));
    second.join().clear();
    assertThat(lists.getAsync(List.of("key"), AsyncLoadTest::never))
        .isCompletedWithValue(List.of("value"));
    assertThat(List.of(lists.usage().hits(), lists.usage().misses(), lists.usage().puts()))
        .containsExactly(1L, 2L, 0L);
  }

  @Test
  void aValueThatIsRefusedStillReachesAllCallers() {
    var small = create(this.<String, byte[]>configuration().setBudget(32 << 10));
    var loaded = new CompletableFuture<byte[]>();
    var first = small.getAsync("key", key -> loaded);
    var second = small.getAsync("key", AsyncLoadTest::never);
    loaded.complete(new byte[64 << 10]);

    assertThat(second.join()).isEqualTo(first.join()).isNotSameAs(first.join());
    assertThat(small.containsKey("key")).isFalse();
  }

  @Test
  void cancellingAFutureAffectsNobodyElse() {
    var first = cache.getAsync("key", key -> source);
    var second = cache.getAsync("key", AsyncLoadTest::never);
    var third = cache.getAsync("key", AsyncLoadTest::never);
    first.cancel(true);
    second.complete("forged");

    assertThat(source.complete("value")).isTrue();
    assertThat(third).isCompletedWithValue("value");
    assertThat(cache.get("key")).isEqualTo("value");
  }

  @Test
  void theValueIsStoredOnTheCompletingThreadBeforeAnyCallerHasIt() {
    var listener = Recorder.listeningTo(cache, true);
    var heardOn = new AtomicReference<Thread>();
    listener.afterEvent = event -> heardOn.set(Thread.currentThread());
    var owner = cache.getAsync("key", key -> source).thenApply(value -> cache.get("key"));
    var joiner =
        cache.getAsync("key", AsyncLoadTest::never).thenApply(value -> cache.replace("key", value));
    Task<Boolean> completing = call(() -> source.complete("value"));
    completing.join();

    assertThat(owner).isCompletedWithValue("value");
    assertThat(joiner).as("a callback may write the key").isCompletedWithValue(true);
    assertThat(heardOn).hasValue(completing.thread());
  }

  @Test
  void nullStoresNothing() {
    var first = cache.getAsync("key", key -> source);
    var second = cache.getAsync("key", AsyncLoadTest::never);
    source.complete(null);

    assertThat(List.of(first, second)).allSatisfy(each -> assertThat(each.join()).isNull());
    assertThat(cache.containsKey("key")).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void aFailureReachesAllWhoJoinedAndIsNotCached(Failure failure) {
    var trigger = new CompletableFuture<Void>();
    var first = cache.getAsync("key", key -> trigger.thenRun(failure).thenApply(none -> "value"));
    var second = cache.getAsync("key", AsyncLoadTest::never);
    var thrown =
        cache.getAsync(
            "other",
            key -> {
              failure.run();
              return source;
            });
    trigger.complete(null);

    for (var future : List.of(first, second, thrown)) {
      Throwable cause = future.handle((value, e) -> e).join();
      failure.assertIsBehind(cause);
      assertThat(cause).isInstanceOfAny(CacheLoaderException.class, Error.class);
    }
    assertThat(cache.getAsync("key", key -> completedFuture("new"))).isCompletedWithValue("new");
    assertThat(cache.usage().loadsInFlight()).isZero();
  }

  @Test
  void aCancelledSourceOrNoneAtAllIsALoadersFailure() {
    var cancelled = cache.getAsync("a", key -> source);
    source.cancel(true);

    assertThatThrownBy(cancelled::join).hasCauseInstanceOf(CacheLoaderException.class);
    assertThatThrownBy(cache.getAsync("b", key -> null)::join)
        .hasCauseInstanceOf(CacheLoaderException.class)
        .hasMessageContaining("returned null");
  }

  @Test
  void aListenersFailureReachesTheOwnerAndTheValueStays() {
    Recorder.listeningTo(cache, true).afterEvent = event -> Failure.UNCHECKED.run();
    var first = cache.getAsync("key", key -> source);
    var second = cache.getAsync("key", AsyncLoadTest::never);
    source.complete("value");

    assertThatThrownBy(first::join).hasCauseInstanceOf(CacheEntryListenerException.class);
    assertThat(second).isCompletedWithValue("value");
    assertThat(cache.get("key")).isEqualTo("value");
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "PUT",
        "PUT_ALL",
        "GET_AND_PUT",
        "INVOKE_SET",
        "PUT_IF_ABSENT",
        "REMOVE",
        "GET_AND_REMOVE",
        "REMOVE_KEYS",
        "INVOKE_REMOVE"
      })
  void aWriteDuringALoadWins(Write write) {
    assertWins(() -> write.apply(cache, "key"), write.removes() ? null : Write.NEW);
  }

  @Test
  void aClearDuringALoadWins() {
    assertWins(cache::clear, null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void removingAllDuringALoadWins(boolean writeThrough) {
    var written =
        create(
            new Store<String, String>()
                .writeThrough(configuration())
                .setWriteThrough(writeThrough));
    var early = written.getAsync("key", key -> source);
    written.removeAll();
    source.complete("stale");

    assertThat(early).isCompletedWithValue("stale");
    assertThat(written.containsKey("key")).isFalse();
  }

  @Test
  void aPutWinsEvenIfItsValueHasLeftAgain() {
    var timed =
        create(
            Lifetimes.afterCreation(Lifetimes.seconds(1)).<String, String>applyTo(configuration()));
    var early = timed.getAsync("key", key -> source);
    timed.put("key", "new");
    advance(Duration.ofSeconds(2));
    source.complete("stale");

    assertThat(early).isDone();
    assertThat(timed.containsKey("key")).isFalse();
  }

  @Test
  void aLaterCallerNeverJoinsALoadThatWasOvertaken() {
    var early = cache.getAsync("key", key -> source);
    cache.remove("key");
    var fresh = new CompletableFuture<String>();
    var late = cache.getAsync("key", key -> fresh);
    source.complete("stale");
    assertThat(late).isNotDone();
    fresh.complete("fresh");

    assertThat(List.of(early.join(), late.join(), cache.get("key")))
        .containsExactly("stale", "fresh", "fresh");
  }

  @Test
  void aLoadThatHangsIsReplacedAfterAMinute() {
    var hanging = cache.getAsync("key", key -> source);
    advance(Duration.ofSeconds(59));
    assertThat(cache.getAsync("key", AsyncLoadTest::never)).isNotDone();
    advance(Duration.ofSeconds(1));
    assertThat(cache.getAsync("key", key -> completedFuture("new"))).isCompletedWithValue("new");
    source.complete("late");

    assertThat(hanging).isCompletedWithValue("late");
    assertThat(cache.get("key")).isEqualTo("new");
  }

  @Test
  void neitherTheCallerNorTheCompletingThreadWaitsForAClaim() {
    var gate = new Gate();
    Task<Void> holder = start(() -> cache.invoke("key", Write.processor(entry -> gate.run())));
    gate.awaitArrival();

    var future = cache.getAsync("key", key -> source);
    source.complete("value");

    assertThat(future).isNotDone();
    gate.open();
    holder.join();
    assertThat(future.join()).isEqualTo("value");
    assertThat(cache.get("key")).isEqualTo("value");
  }

  @Test
  void aListenerThatIsFarBehindDelaysTheFuturesAndNotTheThread() {
    CuckooClockCache<Integer, Integer> numbers = create(configuration());
    var gate = new Gate();
    var listener = Recorder.listeningTo(numbers, false);
    listener.afterEvent = event -> gate.run();
    List<CompletableFuture<Integer>> futures =
        IntStream.range(0, 4200)
            .mapToObj(key -> numbers.getAsync(key, CompletableFuture::completedFuture))
            .toList();

    assertThat(futures.get(4199)).isNotDone();
    gate.open();
    assertThat(futures.get(4199).join()).isEqualTo(4199);
    eventually(() -> assertThat(listener.events).hasSize(4200));
  }

  @Test
  void aFunctionThatReadsItsOwnKeyFindsNone() {
    var future =
        cache.getAsync(
            "key",
            key ->
                cache
                    .getAsync(key, AsyncLoadTest::never)
                    .thenApply(inner -> inner + " " + cache.get(key, k -> "loaded")));

    assertThat(future).isCompletedWithValue("null null");
  }

  @Test
  void aLoadThatOutlivesItsCacheStillAnswers() {
    var future = cache.getAsync("key", key -> source);
    manager.close();
    source.complete("value");

    assertThat(future).isCompletedWithValue("value");
    assertThatThrownBy(() -> cache.getAsync("key", key -> source))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void racingCallersLoadEachKeyOnce() {
    CuckooClockCache<Integer, Integer> numbers = create(configuration());
    var loads = new AtomicInteger();
    race(
        8,
        thread -> {
          for (int key = 0; key < 5000; key++) {
            Function<Integer, Integer> load =
                k -> {
                  loads.incrementAndGet();
                  return k;
                };
            int value =
                thread % 2 == 0
                    ? numbers.get(key, load)
                    : numbers.getAsync(key, k -> completedFuture(load.apply(k))).join();
            assertThat(value).isEqualTo(key);
          }
        });

    assertThat(loads).hasValue(5000);
  }

  private void assertWins(Runnable change, String expected) {
    var early = cache.getAsync("key", key -> source);
    change.run();
    source.complete("stale");

    assertThat(early).isCompletedWithValue("stale");
    assertThat(cache.get("key")).isEqualTo(expected);
  }
}
