package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.EvictionListener;
import io.cuckooclock.Weigher;
import io.cuckooclock.guarantees.Callbacks.Kind;
import io.cuckooclock.guarantees.Threads.Gate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CacheWriterException;
import javax.cache.integration.CompletionListenerFuture;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.EntryProcessorResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** User code that throws leaves nothing half-changed, no key claimed and no byte charged. */
class FailureTest extends Fixture {
  private static final String KEY = "key";

  private final Callbacks callbacks = new Callbacks();
  private final Store<String, String> store = callbacks.store;
  private final CuckooClockCache<String, String> cache = create(callbacks.wire(configuration()));

  static List<Arguments> writesAndFailures() {
    List<Arguments> cases = new ArrayList<>();
    for (Failure failure : Failure.values()) {
      Write.creating().forEach(write -> cases.add(Arguments.of(write, false, failure)));
      Write.changing().forEach(write -> cases.add(Arguments.of(write, true, failure)));
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("writesAndFailures")
  void aFailureBeforeTheCommitChangesNothing(Write write, boolean present, Failure failure) {
    if (present) {
      cache.put(KEY, Write.OLD);
    }
    Set<Kind> kinds = EnumSet.of(Kind.WRITER);
    if (!write.removes()) {
      Collections.addAll(kinds, Kind.WEIGHER, Kind.COPIER);
      if (failure == Failure.ERROR) {
        kinds.add(Kind.EXPIRY_POLICY);
      }
    }
    for (Kind kind : kinds) {
      List<Object> before = state();
      callbacks.once(kind, failure);

      Throwable thrown = catchThrowable(() -> write.apply(cache, KEY));

      failure.assertIsBehind(thrown);
      if (kind == Kind.WRITER && failure != Failure.ERROR && !write.invokes()) {
        assertThat(thrown).isInstanceOf(CacheWriterException.class);
      }
      assertThat(state()).as("after a failing %s", kind).isEqualTo(before);
    }
    assertKeyIsFree();
  }

  @ParameterizedTest
  @MethodSource("writesAndFailures")
  void aFailingListenerLeavesTheChangeAndTheOtherListeners(
      Write write, boolean present, Failure failure) {
    var other = Recorder.listeningTo(cache, true);
    for (Kind kind : EnumSet.of(Kind.FILTER, Kind.LISTENER)) {
      cache.remove(KEY);
      if (present) {
        cache.put(KEY, Write.OLD);
      }
      other.events.clear();
      statistics(cache).clear();
      callbacks.once(kind, failure);

      Throwable thrown = catchThrowable(() -> write.apply(cache, KEY));

      failure.assertIsBehind(thrown);
      if (failure != Failure.ERROR && !write.invokes()) {
        assertThat(thrown).isInstanceOf(CacheEntryListenerException.class);
      }
      assertThat(statistics(cache).getCachePuts() + statistics(cache).getCacheRemovals()).isOne();
      assertThat(other.events).hasSize(1);
      assertThat(contents(cache))
          .isEqualTo(write.removes() ? Map.of() : Map.of(KEY, Write.NEW))
          .isEqualTo(store.rows);
    }
    assertKeyIsFree();
  }

  @ParameterizedTest
  @EnumSource
  void aFailingLoaderStoresNothing(Failure failure) {
    store.rows.put(KEY, "value");
    store.beforeLoad = failure;
    List<Object> before = state();

    for (Runnable read :
        List.<Runnable>of(
            () -> cache.get(KEY),
            () -> cache.getAll(Set.of(KEY)),
            () -> cache.get(KEY, store::load))) {
      Throwable thrown = catchThrowable(read::run);
      failure.assertIsBehind(thrown);
      assertThat(thrown instanceof CacheLoaderException).isEqualTo(failure != Failure.ERROR);
    }
    var completion = new CompletionListenerFuture();
    cache.loadAll(Set.of(KEY), true, completion);

    assertThatThrownBy(completion::get).hasCauseInstanceOf(CacheLoaderException.class);
    assertThat(state()).isEqualTo(before);
    assertKeyIsFree();
  }

  @ParameterizedTest
  @EnumSource
  void aWaiterLoadsForItselfWhenTheLoadBeforeItFails(Failure failure) {
    store.rows.put(KEY, "value");
    var gate = new Gate();
    callbacks.once(
        Kind.LOADER,
        () -> {
          gate.run();
          failure.run();
        });
    var first = start(() -> cache.get(KEY));
    gate.awaitArrival();

    var second = Threads.call(() -> cache.get(KEY)).awaitParked();
    gate.open();

    failure.assertIsBehind(first.failure());
    assertThat(second.join()).isEqualTo("value");
  }

  @ParameterizedTest
  @EnumSource
  void aFailingProcessorChangesNothing(Failure failure) {
    cache.put(KEY, Write.OLD);
    List<Object> before = state();
    callbacks.once(Kind.PROCESSOR, failure);

    Throwable thrown =
        catchThrowable(() -> callbacks.createThrough(Kind.PROCESSOR, cache, KEY, Write.NEW));

    failure.assertIsBehind(thrown);
    assertThat(thrown instanceof EntryProcessorException).isEqualTo(failure != Failure.ERROR);
    assertThat(state()).isEqualTo(before);
    assertKeyIsFree();
  }

  @Test
  void invokeAllKeepsEachFailureInItsResultAndGoesOn() {
    store.refused.add("unwritable");

    Map<String, EntryProcessorResult<String>> results =
        cache.invokeAll(
            Set.of("unwritable", "throws", "fine"),
            (entry, arguments) -> {
              entry.setValue("value");
              if (entry.getKey().equals("throws")) {
                Failure.UNCHECKED.run();
              }
              return "done";
            });

    assertThat(results.get("fine").get()).isEqualTo("done");
    assertThatThrownBy(results.get("throws")::get).isInstanceOf(EntryProcessorException.class);
    assertThatThrownBy(results.get("unwritable")::get).isInstanceOf(EntryProcessorException.class);
    assertThat(contents(cache)).containsOnlyKeys("fine");
  }

  @Test
  void aBatchThatHalfSucceedsAppliesThatHalf() {
    cache.putAll(Map.of("a", "old", "b", "old"));
    store.refused.addAll(Set.of("b", "d"));

    assertThatThrownBy(() -> cache.putAll(Map.of("a", "new", "b", "new", "c", "new", "d", "new")))
        .isInstanceOf(CacheWriterException.class);
    assertThat(contents(cache)).isEqualTo(Map.of("a", "new", "b", "old", "c", "new"));

    assertThatThrownBy(() -> cache.removeAll(Set.of("a", "b")))
        .isInstanceOf(CacheWriterException.class);
    assertThat(contents(cache)).containsOnlyKeys("b", "c");

    assertThatThrownBy(cache::removeAll).isInstanceOf(CacheWriterException.class);
    assertThat(contents(cache)).containsOnlyKeys("b").isEqualTo(store.rows);
    assertThat(statistics(cache).getCachePuts()).isEqualTo(4);
    assertThat(statistics(cache).getCacheRemovals()).isEqualTo(2);
    assertThat(callbacks.listener.events).hasSize(6);
  }

  @ParameterizedTest
  @EnumSource
  void aListenerThatFailsInABatchLeavesTheStoreAndTheCacheInAgreement(Failure failure) {
    callbacks.once(Kind.LISTENER, failure);
    failure.assertIsBehind(
        catchThrowable(() -> cache.putAll(Map.of("a", "1", "b", "2", "c", "3"))));
    assertThat(contents(cache)).hasSize(3).isEqualTo(store.rows);

    callbacks.once(Kind.LISTENER, failure);
    failure.assertIsBehind(catchThrowable(cache::removeAll));
    assertThat(contents(cache)).isEmpty();
    assertThat(store.rows).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void expiryOutlivesAFailingListener(Failure failure) {
    Cache<Integer, String> live =
        manager.createCache(
            "live",
            Lifetimes.afterCreation(Lifetimes.millis(20))
                .applyTo(new CuckooClockConfiguration<Integer, String>()));
    var expired = new AtomicInteger();
    CacheEntryExpiredListener<Integer, String> listener =
        events -> {
          events.forEach(event -> expired.incrementAndGet());
          failure.run();
        };
    live.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<>(() -> listener, null, true, true));

    for (int key : List.of(1, 2)) {
      live.put(key, "value");
      eventually(() -> assertThat(expired).hasValue(key));
    }
    eventually(() -> assertThat(vendor(live).usage().entries()).isZero());
  }

  @ParameterizedTest
  @EnumSource
  void asynchronousListenersOutliveTheirFailures(Failure failure) {
    var evictions = new AtomicInteger();
    EvictionListener<Integer, String> evicted =
        (key, value) -> {
          evictions.incrementAndGet();
          failure.run();
        };
    CuckooClockConfiguration<Integer, String> configuration = configuration();
    var small = create(configuration.setMaxEntries(1).setEvictionListenerFactory(() -> evicted));
    var listener = Recorder.listeningTo(small, false);
    listener.afterEvent = event -> failure.run();

    range(0, 3).forEach(key -> small.put(key, "value"));

    eventually(() -> assertThat(listener.events).hasSize(3));
    eventually(() -> assertThat(evictions).hasValue(2));
  }

  @Test
  void aWeightOrACopyThatBreaksItsContractChangesNothing() {
    Weigher<String, String> weigher = (key, value) -> value.equals("negative") ? -1 : 1;
    Copier<String> copier = value -> value.equals("null") ? null : value;
    CuckooClockConfiguration<String, String> configuration = configuration();
    configuration
        .setBudget(1 << 20)
        .setWeigherFactory(() -> weigher)
        .setCopierFactory(() -> copier);
    var strict = create(configuration);
    strict.put(KEY, Write.OLD);

    assertThatThrownBy(() -> strict.put(KEY, "negative")).isInstanceOf(CacheException.class);
    assertThatThrownBy(() -> strict.put(KEY, "null")).isInstanceOf(CacheException.class);

    assertThat(strict.get(KEY)).isEqualTo(Write.OLD);
  }

  @Test
  void aBatchWithAValueThatCannotBeCopiedChangesNothing() {
    Copier<String> copier = value -> value.equals("bad") ? null : value;
    var plain = create(this.<String, String>configuration().setCopierFactory(() -> copier));

    assertThatThrownBy(() -> plain.putAll(new TreeMap<>(Map.of("a", "good", "b", "bad"))))
        .isInstanceOf(CacheException.class);

    assertThat(contents(plain)).isEmpty();
  }

  private List<Object> state() {
    return List.of(
        contents(cache),
        Map.copyOf(store.rows),
        List.copyOf(callbacks.listener.events),
        cache.usage().bytes(),
        statistics(cache).getCachePuts(),
        statistics(cache).getCacheRemovals());
  }

  private void assertKeyIsFree() {
    start(() -> cache.put(KEY, "from another thread")).join();
    assertThat(cache.get(KEY)).isEqualTo("from another thread");
  }
}
