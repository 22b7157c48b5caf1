package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.call;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Callers that wait for a load share its result, whatever the cache then does with it. */
class StampedeTest extends Fixture {
  private static final int CALLERS = 30;

  private final Store<String, byte[]> store = new Store<>();
  private final Gate gate = new Gate();

  enum Read {
    GET,
    GET_ALL,
    GET_WITH_FUNCTION,
    GET_ALL_THEN_GET;

    byte[] by(int caller, CuckooClockCache<String, byte[]> cache, Store<String, byte[]> store) {
      if (this == GET_ALL || (this == GET_ALL_THEN_GET && caller == 0)) {
        return cache.getAll(Set.of("key")).get("key");
      }
      return this == GET_WITH_FUNCTION ? cache.get("key", store::load) : cache.get("key");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aValueThatIsTooLargeIsLoadedOnce(Read read) {
    assertLoadedOnce(read, this.<String, byte[]>configuration().setBudget(32 << 10));
  }

  @ParameterizedTest
  @EnumSource
  void aFirstSightingIsLoadedOnce(Read read) {
    assertLoadedOnce(
        read,
        this.<String, byte[]>configuration()
            .setMaxEntries(10)
            .setAdmission(Admission.SECOND_SIGHTING));
  }

  @ParameterizedTest
  @EnumSource
  void aValueThatExpiresAtOnceIsLoadedOnce(Read read) {
    assertLoadedOnce(read, Lifetimes.afterCreation(Lifetimes.seconds(0)).applyTo(configuration()));
  }

  @ParameterizedTest
  @EnumSource
  void aKeyThatTheSourceLacksIsLoadedOnce(Read read) {
    var cache = create(store.readThrough(configuration()));

    assertThat(stampede(read, cache)).containsOnlyNulls();
    assertThat(store.calls).hasSize(1);
  }

  @Test
  void aCallerThatComesAfterAClearDoesNotShareTheLoadFromBeforeIt() {
    CuckooClockCache<String, String> cache = create(configuration());
    Task<String> first = call(() -> cache.get("key", key -> afterGate("old")));
    gate.awaitArrival();
    Task<String> early = call(() -> cache.get("key", key -> "its own")).awaitParked();
    cache.clear();
    Task<String> late = call(() -> cache.get("key", key -> "new")).awaitParked();
    gate.open();

    assertThat(List.of(first.join(), early.join(), late.join()))
        .containsExactly("old", "old", "new");
    assertThat(cache.get("key")).isEqualTo("new");
  }

  @Test
  void callersThatWaitAndCallersThatDoNotShareEachOthersLoads() {
    CuckooClockCache<String, String> cache = create(configuration());
    Task<String> owner = call(() -> cache.get("a", key -> afterGate("loaded")));
    gate.awaitArrival();
    var joined = cache.getAsync("a", key -> completedFuture("its own"));
    var source = new CompletableFuture<String>();
    var started = cache.getAsync("b", key -> source);
    Task<String> waiter = call(() -> cache.get("b", key -> "its own")).awaitParked();
    assertThat(cache.usage().loadsInFlight()).isEqualTo(2);
    gate.open();
    source.complete("loaded");

    assertThat(List.of(owner.join(), joined.join(), started.join(), waiter.join()))
        .containsOnly("loaded");
    assertThat(cache.usage().loadsInFlight()).isZero();
  }

  @Test
  void aWaiterGivesUpOnALoadThatHangs() {
    CuckooClockCache<String, String> cache = create(configuration());
    var hanging = cache.getAsync("key", key -> new CompletableFuture<>());
    Task<String> waiter = call(() -> cache.get("key", key -> "its own")).awaitParked();
    advance(Duration.ofMinutes(1));

    assertThat(waiter.join()).isEqualTo("its own");
    assertThat(hanging).isNotDone();
  }

  @Test
  void aCallbackDoesNotWaitForABulkLoadThatWaitsForItsKey() {
    Store<Integer, String> rows = new Store<>();
    rows.rows.putAll(Map.of(0, "zero", 1, "one"));
    var cache = create(rows.readThrough(configuration()));
    for (int held : List.of(0, 1)) { // one of them is the first in the order of claims
      cache.clear();
      var inside = new Gate();
      Task<String> processor =
          call(
              () ->
                  cache.invoke(
                      held,
                      (entry, arguments) -> {
                        inside.run();
                        return cache.get(1 - held);
                      }));
      inside.awaitArrival();
      Task<Map<Integer, String>> bulk = call(() -> cache.getAll(Set.of(0, 1))).awaitParked();
      inside.open();

      // Where the bulk call holds the other key, this is a true cycle, which fails one of them.
      assertThat(Stream.of(processor.failure(), bulk.failure()).filter(each -> each != null))
          .hasSizeLessThan(2)
          .allSatisfy(failure -> assertThat(failure).hasStackTraceContaining("deadlock"));
    }
  }

  private void assertLoadedOnce(Read read, CuckooClockConfiguration<String, byte[]> configuration) {
    byte[] row = new byte[64 << 10];
    store.rows.put("key", row);
    var cache = create(store.readThrough(configuration));

    List<byte[]> results = stampede(read, cache);

    assertThat(store.calls).hasSize(1);
    assertThat(cache.containsKey("key")).isFalse();
    assertThat(results).allSatisfy(result -> assertThat(result).isEqualTo(row));
    assertThat(results.stream().distinct().count()).as("each caller's own copy").isEqualTo(CALLERS);
  }

  private List<byte[]> stampede(Read read, CuckooClockCache<String, byte[]> cache) {
    store.beforeLoad = gate;
    List<Task<byte[]>> callers =
        IntStream.range(0, CALLERS)
            .mapToObj(caller -> call(() -> read.by(caller, cache, store)).awaitParked())
            .toList();
    gate.open();
    return callers.stream().map(Task::join).toList();
  }

  private String afterGate(String value) {
    gate.run();
    return value;
  }
}
