package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.race;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.guarantees.Callbacks.Kind;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import io.cuckooclock.internal.store.Invariants;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Closing and interrupting, at the worst moment. */
class LifeCycleTest extends Fixture {
  private final Callbacks callbacks = new Callbacks();
  private final Gate gate = new Gate();

  @Test
  void closingDuringTrafficLeavesNothingInTheSharedBudget() {
    var configuration =
        Lifetimes.afterCreation(Lifetimes.seconds(3600))
            .applyTo(new CuckooClockConfiguration<Integer, String>());
    var settings = new Properties();
    settings.setProperty("cuckooclock.budget", "64KB");
    try (CacheManager small = newManager(settings)) {
      Cache<Integer, String> survivor = small.createCache("survivor", configuration);
      for (int round = 0; round < 40; round++) {
        Cache<Integer, String> cache = small.createCache("doomed", configuration);
        var busy = new CountDownLatch(300);
        race(
            4,
            thread -> {
              if (thread == 0) {
                Threads.await(busy);
                small.destroyCache("doomed");
              } else {
                assertThatIllegalStateException()
                    .isThrownBy(() -> writeForever(cache, new Random(thread), busy));
              }
            });
        Invariants.check(survivor);
      }

      range(0, 2000).forEach(key -> survivor.put(key, "value"));
      assertThat(vendor(survivor).usage().bytes()).isBetween(56L * 1024, 64L * 1024);
    }
  }

  @Test
  void closeWaitsForNoLoaderAndItsWaitersLearnOfIt() {
    var cache = create(callbacks.wire(configuration()));
    callbacks.once(Kind.LOADER, gate);
    Task<Void> loading = start(() -> callbacks.createThrough(Kind.LOADER, cache, "key", "value"));
    gate.awaitArrival();
    Task<Void> waiting = start(() -> cache.put("key", "too late")).awaitParked();

    cache.close();
    gate.open();

    assertThat(waiting.failure()).isInstanceOf(IllegalStateException.class);
    assertThat(loading.failure())
        .matches(failure -> failure == null || failure instanceof IllegalStateException);
    assertThat(callbacks.listener.events).isEmpty();
    assertThat(callbacks.store.rows).containsOnly(entry("key", "value"));
  }

  @Test
  void everyCloseableCallbackIsClosedOnceEvenIfOneThrows() {
    var closes = new AtomicInteger();
    class Listener implements CacheEntryCreatedListener<String, String>, Closeable {
      @Override
      public void onCreated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {}

      @Override
      public void close() {
        closes.incrementAndGet();
        Failure.CHECKED.run();
      }
    }
    List<Cache<String, String>> caches = List.of(create(configuration()), create(configuration()));
    for (Cache<String, String> cache : caches) {
      for (boolean synchronous : List.of(true, false)) {
        cache.registerCacheEntryListener(
            new MutableCacheEntryListenerConfiguration<>(Listener::new, null, false, synchronous));
      }
    }

    race(4, thread -> manager.close());

    assertThat(caches).allMatch(Cache::isClosed);
    assertThat(closes).hasValue(4);
  }

  @Test
  void destroyingIsSilentAndFreesTheName() {
    var cache = create(callbacks.wire(configuration()));
    cache.put("key", "value");

    manager.destroyCache(cache.getName());

    assertThat(callbacks.listener.events).hasSize(1);
    assertThat(callbacks.store.calls).hasSize(1);
    assertThat(manager.getCacheNames()).isEmpty();
    Cache<String, String> successor = manager.createCache(cache.getName(), configuration());
    cache.close();
    assertThat(successor.get("key")).isNull();
    assertThat(manager.getCacheNames()).containsExactly(cache.getName());
    assertThat(statistics(successor).getCacheMisses()).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aFactoryThatThrowsLeavesNoTraceOfTheCache(Failure failure) {
    CuckooClockConfiguration<String, String> broken = configuration();
    broken.setCacheLoaderFactory(
        () -> {
          failure.run();
          return callbacks.store;
        });

    failure.assertIsBehind(catchThrowable(() -> manager.createCache("books", broken)));

    assertThat(manager.getCacheNames()).isEmpty();
    assertThat(mbeans("*:CacheManager=" + manager.getURI() + ",*")).isEmpty();
    assertThat(manager.createCache("books", configuration()).isClosed()).isFalse();
  }

  @Test
  void racingToCreateACacheHasOneWinner() {
    for (int round = 0; round < 30; round++) {
      String name = "cache" + round;
      Queue<Throwable> losers = new ConcurrentLinkedQueue<>();
      race(
          3,
          thread ->
              Optional.ofNullable(catchThrowable(() -> manager.createCache(name, configuration())))
                  .ifPresent(losers::add));
      assertThat(losers).hasSize(2).hasOnlyElementsOfType(CacheException.class);
      Cache<String, String> winner = manager.getCache(name);
      winner.put("key", "value");
      assertThat(statistics(winner).getCachePuts()).isOne();
    }
  }

  @Test
  void aSecondApplicationThatSharesAManagerIsToldHowToGetItsOwn() {
    Cache<String, String> first = manager.createCache("books", configuration());
    first.put("key", "value");
    CacheManager second = manager.getCachingProvider().getCacheManager(manager.getURI(), null);
    String[] explanation = {"books", manager.getURI().toString(), "URI"};

    assertThatThrownBy(() -> second.createCache("books", configuration()))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(explanation);
    assertThat(first.get("key")).isEqualTo("value");
    second.close();

    assertThatIllegalStateException()
        .isThrownBy(() -> first.get("key"))
        .withMessageContainingAll(explanation);
  }

  @Test
  void anInterruptedThreadThatNeedNotWaitSucceedsAndKeepsItsFlag() {
    var cache = create(callbacks.wire(configuration()));
    Recorder.listeningTo(cache, false);

    start(
            () -> {
              Thread.currentThread().interrupt();
              for (Write write : Write.changing()) {
                cache.put("key", Write.OLD);
                write.apply(cache, "key");
                assertThat(cache.get("key")).isEqualTo(write.removes() ? null : Write.NEW);
              }
              cache.close();
              assertThat(Thread.interrupted()).isTrue();
            })
        .join();
  }

  @ParameterizedTest
  @EnumSource(names = {"PUT", "PUT_ALL", "REMOVE", "INVOKE_SET"})
  void anInterruptEndsAWaitWithACacheExceptionAndChangesNothing(Write write) {
    var cache = create(callbacks.wire(configuration()));
    callbacks.once(Kind.WRITER, gate);
    Task<Void> owner = start(() -> cache.put("key", Write.OLD));
    gate.awaitArrival();
    Task<Boolean> interrupted =
        Threads.call(
            () -> {
              assertThatThrownBy(() -> write.apply(cache, "key"))
                  .isInstanceOf(CacheException.class);
              return Thread.interrupted();
            });
    interrupted.awaitParked();
    Task<String> patient = Threads.call(() -> cache.getAndPut("key", "last")).awaitParked();

    interrupted.thread().interrupt();

    assertThat(interrupted.join()).as("the flag is kept").isTrue();
    gate.open();
    owner.join();
    assertThat(patient.join()).isEqualTo(Write.OLD);
  }

  private static void writeForever(
      Cache<Integer, String> cache, Random random, CountDownLatch busy) {
    while (true) {
      cache.put(random.nextInt(2000), "value");
      cache.remove(random.nextInt(2000));
      busy.countDown();
    }
  }
}
