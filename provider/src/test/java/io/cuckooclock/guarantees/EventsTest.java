package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.race;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.guarantees.Recorder.Event;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.event.EventType;
import javax.cache.expiry.CreatedExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events come once and in order, and a slow listener costs only its own cache's writers. */
class EventsTest extends Fixture {
  private static final int QUEUE_BOUND = 4096;

  private final Gate gate = new Gate();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theEventsOfAKeyTellItsWholeHistoryInOrder(boolean synchronous) {
    CuckooClockCache<Integer, Integer> cache =
        create(Lifetimes.afterCreation(Lifetimes.millis(20)).applyTo(configuration()));
    var listener = Recorder.listeningTo(cache, synchronous);
    var changes = new AtomicInteger();

    race(
        4,
        thread -> {
          var random = new Random(thread);
          for (int value = thread * 5000; value < (thread + 1) * 5000; value++) {
            int key = random.nextInt(8);
            if (random.nextInt(8) > 0) {
              cache.put(key, value);
              changes.incrementAndGet();
            } else if (cache.remove(key)) {
              changes.incrementAndGet();
            }
            cache.get(random.nextInt(8));
            advance(Duration.ofNanos(random.nextInt(1_000_000)));
          }
        });
    advance(Duration.ofSeconds(1));
    cache.cleanUp();

    eventually(() -> assertThat(cache.usage().entries()).isZero());
    eventually(
        () ->
            assertThat(listener.events).hasSize(changes.get() + (int) cache.usage().expirations()));
    assertThat(listener.count(EventType.EXPIRED)).isPositive();
    for (List<Event<Integer, Integer>> history : listener.byKey().values()) {
      Integer value = null;
      for (Event<Integer, Integer> event : history) {
        assertThat(event.oldValue()).as("before %s", event).isEqualTo(value);
        boolean stays = event.type() == EventType.CREATED || event.type() == EventType.UPDATED;
        value = stays ? event.value() : null;
      }
      assertThat(value).isNull();
    }
  }

  @Test
  void anEntryExpiresOnceWhoeverFindsIt() {
    CuckooClockCache<Integer, String> cache =
        create(Lifetimes.afterCreation(Lifetimes.seconds(1)).applyTo(configuration()));
    Set<Integer> keys = range(0, 2000);
    keys.forEach(key -> cache.put(key, "value"));
    var listener = Recorder.listeningTo(cache, true);
    advance(Duration.ofSeconds(2));

    race(
        4,
        thread -> {
          switch (thread) {
            case 0 -> cache.cleanUp();
            case 1 -> keys.forEach(key -> assertThat(cache.get(key)).isNull());
            case 2 -> keys.forEach(key -> assertThat(cache.remove(key)).isFalse());
            default -> assertThat(contents(cache)).isEmpty();
          }
        });

    eventually(() -> assertThat(cache.usage().expirations()).isEqualTo(keys.size()));
    eventually(() -> assertThat(listener.byKey()).hasSameSizeAs(keys));
    listener
        .byKey()
        .forEach((key, events) -> assertThat(events).containsExactly(Event.expired(key, "value")));
    assertThat(statistics(cache).getCacheEvictions()).isZero();
    assertThat(statistics(cache).getCacheRemovals()).isZero();
  }

  @Test
  void anUntouchedEntryExpiresInRealTime() {
    Cache<String, String> cache = live("live", 50);
    var listener = Recorder.listeningTo(cache, true);

    cache.put("key", "value");

    eventually(
        () ->
            assertThat(listener.events)
                .containsExactly(Event.created("key", "value"), Event.expired("key", "value")));
    assertThat(cache.get("key")).isNull();
  }

  @Test
  void aStalledAsynchronousListenerDelaysNeitherExpiryNorOtherListeners() {
    Cache<Integer, String> cache = live("live", 10);
    var stalled = Recorder.listeningTo(cache, false);
    stalled.afterEvent = event -> gate.run();
    var other = Recorder.listeningTo(cache, false);

    range(0, 500).forEach(key -> cache.put(key, "value"));

    eventually(() -> assertThat(other.count(EventType.EXPIRED)).isEqualTo(500));
    eventually(() -> assertThat(vendor(cache).usage().entries()).isZero());
    gate.open();
    eventually(() -> assertThat(stalled.byKey()).isEqualTo(other.byKey()));
  }

  @Test
  void aStalledExpiryListenerHoldsUpNeitherWritesNorOtherCaches() {
    Cache<Integer, String> cache = live("stalled", 10);
    Thread writer = Thread.currentThread();
    Recorder.listeningTo(cache, true).afterEvent =
        event -> {
          // A writer that is held up for a whole lifetime delivers its own entry's expiry.
          if (event.type() == EventType.EXPIRED && Thread.currentThread() != writer) {
            gate.run();
          }
        };
    range(-20, 0).forEach(key -> cache.put(key, "value"));
    gate.awaitArrival();
    Cache<Integer, String> other = live("other", 10);
    var listener = Recorder.listeningTo(other, true);

    range(0, 500).forEach(key -> cache.put(key, "value"));
    other.put(1, "value");

    eventually(() -> assertThat(listener.events).contains(Event.expired(1, "value")));
    gate.open();
    eventually(() -> assertThat(vendor(cache).usage().entries()).isZero());
  }

  @Test
  void writersWaitForAListenerThatIsThousandsOfEventsBehindAndNoneIsLost() {
    Cache<Integer, String> cache = create(configuration());
    var listener = Recorder.listeningTo(cache, false);
    listener.afterEvent = event -> gate.run();
    cache.put(-1, "the event that stalls");
    gate.awaitArrival();
    var written = new AtomicInteger();

    Task<Void> writer =
        start(
            () -> {
              while (written.get() < 3 * QUEUE_BOUND) {
                cache.put(written.get(), "value");
                written.incrementAndGet();
              }
            });
    eventually(() -> assertThat(written).hasValueGreaterThanOrEqualTo(QUEUE_BOUND - 1));
    writer.awaitParked();

    assertThat(written).hasValueLessThanOrEqualTo(QUEUE_BOUND + 1);
    assertThat(cache.get(0)).isEqualTo("value");
    this.<String, String>create(configuration()).put("another cache", "does not wait");
    gate.open();
    writer.join();
    eventually(() -> assertThat(listener.events).hasSize(3 * QUEUE_BOUND + 1));
  }

  @Test
  void writersAlsoWaitForAListenerThatIsSixteenMegabytesBehind() {
    Cache<String, byte[]> cache = create(configuration());
    Recorder.listeningTo(cache, false).afterEvent = event -> gate.run();
    var written = new AtomicInteger();

    Task<Void> writer =
        start(
            () -> {
              while (written.incrementAndGet() < 40) {
                cache.put("key" + written, new byte[1 << 20]);
              }
            });
    eventually(() -> assertThat(written).hasValueGreaterThanOrEqualTo(16));
    writer.awaitParked();

    assertThat(written).hasValueLessThanOrEqualTo(18);
    gate.open();
    writer.join();
  }

  @Test
  void closingReleasesAWriterThatWaitsForAListener() {
    Cache<Integer, String> cache = create(configuration());
    Recorder.listeningTo(cache, false).afterEvent = event -> gate.run();
    Task<Void> writer = start(() -> range(0, 3 * QUEUE_BOUND).forEach(key -> cache.put(key, "x")));
    eventually(
        () -> assertThat(vendor(cache).usage().entries()).isGreaterThanOrEqualTo(QUEUE_BOUND));

    Task<Void> closing = start(cache::close);

    assertThat(writer.failure()).isInstanceOf(IllegalStateException.class);
    gate.open();
    closing.join();
  }

  @Test
  void anAsynchronousListenerMayWriteMoreThanItsQueueHolds() {
    Cache<Integer, String> cache = create(configuration());
    var listener = Recorder.listeningTo(cache, false);
    listener.afterEvent =
        event -> {
          if (event.key() < 0) {
            range(0, 2 * QUEUE_BOUND).forEach(key -> cache.put(key, "echo"));
          }
        };

    cache.put(-1, "value");

    eventually(() -> assertThat(listener.events).hasSize(2 * QUEUE_BOUND + 1));
  }

  @Test
  void nothingIsDeliveredAfterCloseAndAStalledListenerCannotPreventIt() {
    Cache<Integer, String> cache = create(configuration());
    var listener = Recorder.listeningTo(cache, false);
    var notifier = new AtomicReference<Thread>();
    var left = new CountDownLatch(1);
    listener.afterEvent =
        event -> {
          notifier.set(Thread.currentThread());
          gate.run();
          left.countDown();
        };
    cache.put(1, "heard");
    gate.awaitArrival();
    cache.put(2, "never heard");

    cache.close();
    gate.open();

    Threads.await(left);
    eventually(() -> assertThat(notifier.get().getState()).isNotEqualTo(Thread.State.RUNNABLE));
    assertThat(listener.events).containsExactly(Event.created(1, "heard"));
  }

  @Test
  void bothFormsOfRemoveAllReportEachEntryAndClearNone() {
    Cache<Integer, String> cache = create(configuration());
    var listener = Recorder.listeningTo(cache, true);

    for (Runnable emptying :
        List.<Runnable>of(() -> cache.removeAll(range(0, 5)), cache::removeAll)) {
      range(0, 3).forEach(key -> cache.put(key, "value"));
      listener.events.clear();
      emptying.run();
      assertThat(listener.events)
          .containsExactlyInAnyOrder(
              Event.removed(0, "value"), Event.removed(1, "value"), Event.removed(2, "value"));
    }
    cache.put(0, "value");
    listener.events.clear();
    cache.clear();

    assertThat(listener.events).isEmpty();
  }

  @Test
  void aListenerCannotChangeWhatACacheStoresByValue() {
    Cache<String, int[]> cache = create(configuration());
    Recorder.listeningTo(cache, true).afterEvent = event -> event.value()[0] = -1;

    cache.put("key", new int[] {1});

    assertThat(cache.get("key")).containsExactly(1);
  }

  /** A cache on the real clock, in the manager's budget. */
  private <K> Cache<K, String> live(String name, int lifetimeMillis) {
    return manager.createCache(
        name,
        new MutableConfiguration<K, String>()
            .setExpiryPolicyFactory(
                CreatedExpiryPolicy.factoryOf(Lifetimes.millis(lifetimeMillis))));
  }
}
