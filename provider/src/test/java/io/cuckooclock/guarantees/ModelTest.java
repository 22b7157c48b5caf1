package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static java.util.stream.Collectors.toMap;
import static javax.cache.expiry.Duration.ETERNAL;
import static javax.cache.expiry.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.Usage;
import io.cuckooclock.Weigher;
import io.cuckooclock.internal.store.Invariants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import javax.cache.integration.CompletionListenerFuture;
import javax.cache.processor.EntryProcessor;
import org.junit.jupiter.api.Test;

/**
 * Drives a cache and the {@link ReferenceCache} through the same random operations, clock steps and
 * store failures, in a random configuration. A failure names its seed and its steps; {@code
 * -Dmodel.seeds} sets how many seeds run.
 */
class ModelTest extends Fixture {
  private static final int STEPS = 200;
  private static final int KEYS = 12;

  @Test
  void behavesAsThePlainReferenceDoes() {
    for (int seed = 0; seed < Integer.getInteger("model.seeds", 400); seed++) {
      var run = new Run(new Random(seed));
      try {
        IntStream.range(0, STEPS).forEach(step -> run.step());
        run.compareAtRest();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ":\n" + String.join("\n", run.history), e);
      }
      run.cache.close();
    }
  }

  private final class Run {
    final List<String> history = new ArrayList<>();
    final CuckooClockCache<Integer, String> cache;

    private final Random random;
    private final ReferenceCache model;
    private final Store<Integer, String> store = new Store<>();
    private final AtomicLong policyCalls = new AtomicLong();
    private final List<Recorder<Integer, String>> listeners = new ArrayList<>();
    private final ExpiryPolicy policy;
    private final boolean evicts;
    private final boolean readThrough;

    /** What the cache's functions have returned, in the order of the model's flights. */
    private final List<CompletableFuture<String>> sources = new ArrayList<>();

    /** Each future that a caller got, and the model's. */
    private final Map<CompletableFuture<String>, CompletableFuture<String>> answers =
        new HashMap<>();

    Run(Random random) {
      this.random = random;
      boolean refreshes = random.nextInt(4) == 0;
      var lifetime = Lifetimes.seconds(2 + random.nextInt(9));
      this.policy =
          refreshes
              ? pick(new CreatedExpiryPolicy(lifetime), new ModifiedExpiryPolicy(lifetime))
              : randomPolicy();
      this.readThrough = !refreshes && random.nextBoolean(); // it would refresh on other threads
      this.evicts = random.nextBoolean();
      CuckooClockConfiguration<Integer, String> configuration =
          store
              .readThrough(store.writeThrough(configuration()))
              .setReadThrough(readThrough)
              .setRefreshAfterWrite(refreshes ? Duration.ofSeconds(1) : null)
              .setWriteThrough(random.nextBoolean())
              .setStoreByValue(random.nextBoolean());
      ExpiryPolicy counted =
          policy instanceof Lifetimes own ? own.whenAsked(policyCalls::incrementAndGet) : policy;
      configuration.setExpiryPolicyFactory(() -> counted);
      if (evicts) {
        limit(configuration);
      }
      this.cache = create(configuration);
      this.model =
          new ReferenceCache(policy, configuration.isReadThrough(), configuration.isWriteThrough());
      if (refreshes) {
        model.loads.refreshAfter(1000, lifetime.getAdjustedTime(0));
        history.add("refresh after 1 s of " + lifetime.getDurationAmount());
      }
      for (boolean synchronous : List.of(true, false)) {
        if (random.nextBoolean()) {
          listeners.add(Recorder.listeningTo(cache, synchronous));
        }
      }
      history.add(policy.getClass().getSimpleName() + ", listeners: " + listeners.size());
      history.add("read-through: " + configuration.isReadThrough());
      history.add("write-through: " + configuration.isWriteThrough());
    }

    private ExpiryPolicy randomPolicy() {
      var lifetime = Lifetimes.seconds(1 + random.nextInt(10));
      Supplier<javax.cache.expiry.Duration> any =
          () -> pick(null, ZERO, ETERNAL, lifetime, lifetime, Lifetimes.seconds(2));
      return random.nextBoolean()
          ? Lifetimes.of(any.get(), any.get(), any.get())
          : pick(
              new EternalExpiryPolicy(),
              new CreatedExpiryPolicy(lifetime),
              new AccessedExpiryPolicy(lifetime),
              new ModifiedExpiryPolicy(lifetime),
              new TouchedExpiryPolicy(lifetime));
    }

    private void limit(CuckooClockConfiguration<Integer, String> configuration) {
      Weigher<Integer, String> weigher = (key, value) -> 1000L * value.length() * value.length();
      if (random.nextBoolean()) {
        configuration.setMaxEntries(1 + random.nextInt(KEYS / 2));
      } else {
        configuration.setBudget(20_000).setWeigherFactory(() -> weigher);
      }
      Eviction eviction = pick(Eviction.values());
      Admission admission = pick(null, null, Admission.ALWAYS, Admission.SECOND_SIGHTING);
      configuration.setEviction(eviction).setAdmission(admission);
      history.add(eviction + " " + admission + " entries: " + configuration.getMaxEntries());
    }

    void step() {
      int key = random.nextInt(KEYS);
      String value = value();
      String guess = random.nextBoolean() ? model.values.getOrDefault(key, value()) : value();
      // Within a batch, the model could not tell whether a key was evicted before its turn.
      Set<Integer> keys = evicts ? Set.of(key) : Set.copyOf(List.of(key, key / 2, key / 3));
      Map<Integer, String> batch = keys.stream().collect(toMap(each -> each, each -> value));
      history.add("key " + key + ", value " + value + ", guess " + guess);
      int choice = random.nextInt(30);
      if (choice <= 3 && (choice == 2 || readThrough) && keys.stream().anyMatch(this::wouldWait)) {
        choice = 27; // this thread is the one to end that load
      }
      switch (choice) {
        case 0, 1 -> same("get", () -> cache.get(key), () -> model.get(key));
        case 2 ->
            same("compute", () -> cache.get(key, k -> value), () -> model.loads.get(key, value));
        case 3 -> same("getAll", () -> cache.getAll(keys), () -> model.getAll(keys));
        case 4, 5, 6 -> both("put", () -> cache.put(key, value), () -> model.put(key, value));
        case 7 -> both("putAll", () -> cache.putAll(batch), () -> model.putAll(batch));
        case 8 ->
            same("getAndPut", () -> cache.getAndPut(key, value), () -> model.getAndPut(key, value));
        case 9 ->
            same(
                "putIfAbsent",
                () -> cache.putIfAbsent(key, value),
                () -> model.putIfAbsent(key, value));
        case 10 ->
            same(
                "replace",
                () -> cache.replace(key, value),
                () -> model.getAndReplace(key, value) != null);
        case 11 ->
            same(
                "getAndReplace",
                () -> cache.getAndReplace(key, value),
                () -> model.getAndReplace(key, value));
        case 12 ->
            same(
                "replace if equal",
                () -> cache.replace(key, guess, value),
                () -> model.ifEqual(key, guess, () -> model.put(key, value)));
        case 13 -> same("remove", () -> cache.remove(key), () -> model.remove(key));
        case 14 ->
            same(
                "remove if equal",
                () -> cache.remove(key, guess),
                () -> model.ifEqual(key, guess, () -> model.remove(key)));
        case 15 ->
            same("getAndRemove", () -> cache.getAndRemove(key), () -> model.getAndRemove(key));
        case 16 ->
            both("removeAll(keys)", () -> cache.removeAll(keys), () -> model.removeAll(keys));
        case 17, 18, 19 -> invoke(key, value);
        case 20, 21 -> stepClock();
        case 22 -> changeStore(key, value);
        case 23, 24, 25, 26 -> getAsync(key);
        case 27, 28 -> endALoad(value);
        default -> rareStep(keys);
      }
      compareContents();
      compareLoads();
    }

    private boolean wouldWait(int key) {
      return !model.values.containsKey(key) && model.loads.isLoading(key);
    }

    private void getAsync(int key) {
      history.add("getAsync");
      answers.put(
          cache.getAsync(
              key,
              k -> {
                sources.add(new CompletableFuture<>());
                return sources.get(sources.size() - 1);
              }),
          model.loads.getAsync(key));
    }

    private void endALoad(String value) {
      if (sources.isEmpty()) {
        return;
      }
      int index = random.nextInt(sources.size());
      var flight = model.loads.flights.get(index);
      String result = pick(value, value, value, null, "failure");
      history.add("the load of " + flight.key + " from " + flight.start + " ends with " + result);
      if ("failure".equals(result)) {
        sources.remove(index).completeExceptionally(new IllegalStateException());
        model.loads.fail(flight);
      } else {
        sources.remove(index).complete(result);
        model.loads.succeed(flight, result);
      }
      // A notifier that removes an expired value may hold the key, so that another thread stores.
      eventually(() -> assertThat(cache.usage().loadsInFlight()).isEqualTo(sources.size()));
    }

    private void compareLoads() {
      assertThat(sources).as("loads begun").hasSameSizeAs(model.loads.flights);
      answers.forEach(
          (real, expected) -> {
            if (expected.isDone()) {
              assertThat(real.exceptionally(failure -> "failure").join())
                  .isEqualTo(expected.exceptionally(failure -> "failure").join());
            } else {
              assertThat(real).isNotDone();
            }
          });
      answers.values().removeIf(CompletableFuture::isDone);
      Usage usage = cache.usage();
      assertThat(List.of(usage.loadsInFlight(), usage.refreshes(), usage.failedRefreshes()))
          .as("in flight, refreshes, failed refreshes")
          .containsExactly(
              (long) sources.size(), model.loads.refreshes, model.loads.failedRefreshes);
    }

    private void rareStep(Set<Integer> keys) {
      boolean replace = random.nextBoolean();
      switch (random.nextInt(5)) {
        case 0 -> {
          if (!evicts) { // a hit can grow a policy, and so evict ahead of the iterator
            same("iterate", () -> contents(cache), model::iterate);
          }
        }
        case 1 -> both("removeAll", cache::removeAll, model::removeAll);
        case 2 ->
            both(
                "loadAll " + replace,
                () -> loadAll(keys, replace),
                () -> model.loadAll(keys, replace));
        case 3 -> compareAtRest();
        default -> {
          compareAtRest(); // clear may drop an expired entry unannounced
          both("clear", cache::clear, model::clear);
        }
      }
    }

    private void invoke(int key, String value) {
      List<String> script =
          Stream.generate(() -> pick("exists", "get", "get", "set", "remove"))
              .limit(random.nextInt(4))
              .toList();
      EntryProcessor<Integer, String, List<Object>> processor =
          (entry, arguments) -> {
            List<Object> seen = new ArrayList<>();
            for (String action : script) {
              switch (action) {
                case "exists" -> seen.add(entry.exists());
                case "get" -> seen.add(entry.getValue());
                case "set" -> entry.setValue(value);
                default -> entry.remove();
              }
            }
            return seen;
          };
      same(
          "invoke " + script,
          () -> cache.invoke(key, processor),
          () -> model.invoke(key, processor));
    }

    private void loadAll(Set<Integer> keys, boolean replace) {
      var completion = new CompletionListenerFuture();
      cache.loadAll(keys, replace, completion);
      assertThatCode(completion::get).doesNotThrowAnyException();
    }

    private void stepClock() {
      long millis = pick(10, 990, 1000, 1000, 4000, 100_000);
      both(
          "advance " + millis,
          () -> advance(Duration.ofMillis(millis)),
          () -> model.advance(millis));
    }

    private void changeStore(int key, String value) {
      history.add("the store has the value, and refuses writes of the key");
      for (Store<Integer, String> each : List.of(store, model.store)) {
        each.rows.put(key, value);
        each.refused.clear();
        each.refused.add(key);
      }
    }

    private void both(String name, Runnable real, Runnable expected) {
      same(name, Executors.callable(real), Executors.callable(expected));
    }

    private void same(String name, Callable<?> real, Callable<?> expected) {
      history.set(history.size() - 1, name + ": " + history.get(history.size() - 1));
      assertThat(outcome(real, CacheException.class))
          .isEqualTo(outcome(expected, IllegalStateException.class));
      assertThat(List.copyOf(store.calls)).isEqualTo(List.copyOf(model.store.calls));
      store.calls.clear();
      model.store.calls.clear();
    }

    private Object outcome(Callable<?> operation, Class<? extends Exception> refusal) {
      try {
        return operation.call();
      } catch (Exception e) {
        assertThat(e).isInstanceOf(refusal);
        policyCalls.set(model.policyCalls); // the policy may be asked before the writer fails
        return "refused by the store";
      }
    }

    private void compareContents() {
      for (int key = 0; key < KEYS; key++) {
        boolean present = cache.containsKey(key);
        if (evicts && !present && model.values.containsKey(key)) {
          history.add("evicted " + key);
          model.evict(key);
        }
        assertThat(present).as("key %d is present", key).isEqualTo(model.values.containsKey(key));
      }
      Usage usage = cache.usage();
      assertThat(usage.evictions()).as("evictions").isEqualTo(model.evictions);
      assertThat(usage.bytes()).isLessThanOrEqualTo(usage.budget().orElse(Long.MAX_VALUE));
      assertThat((long) model.values.size()).isLessThanOrEqualTo(usage.maxEntries().orElse(KEYS));
    }

    void compareAtRest() {
      cache.cleanUp();
      compareContents(); // a wheel that has turned may need room
      eventually(() -> assertThat(cache.usage().expirations()).isEqualTo(model.expirations));
      for (Recorder<Integer, String> listener : listeners) {
        eventually(() -> assertThat(listener.byKey()).isEqualTo(model.events));
      }
      eventually(() -> Invariants.check(cache));
      assertThat(cache.usage().entries()).isEqualTo(model.values.size());
      if (policy instanceof Lifetimes) {
        assertThat(policyCalls).as("questions to the policy").hasValue(model.policyCalls);
      }
      var counted = statistics(cache);
      assertThat(
              List.of(
                  counted.getCacheHits(),
                  counted.getCacheMisses(),
                  counted.getCachePuts(),
                  counted.getCacheRemovals(),
                  counted.getCacheEvictions()))
          .as("hits, misses, puts, removals, evictions")
          .containsExactly(model.hits, model.misses, model.puts, model.removals, model.evictions);
    }

    /** Five letters are more than a budget holds. */
    private String value() {
      return pick("a", "b", "c").repeat(pick(1, 1, 1, 2, 2, 3, 5));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
      return choices[random.nextInt(choices.length)];
    }
  }
}
