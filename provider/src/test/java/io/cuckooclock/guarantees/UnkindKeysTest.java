package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.race;
import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.store.Invariants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys that collide, change or throw. */
class UnkindKeysTest extends Fixture {
  private final AtomicLong comparisons = new AtomicLong();
  private volatile Runnable whenCompared = comparisons::incrementAndGet;

  @Test
  void collidingComparableKeysCostLogarithmicTime() {
    int keys = 100_000;
    CuckooClockCache<Key, Integer> cache = byReference();

    for (int id = 0; id < keys; id++) {
      cache.put(new OrderedKey(id), id);
    }
    for (int id = 0; id < keys; id++) {
      assertThat(cache.get(new OrderedKey(id))).isEqualTo(id);
    }
    int iterated = 0;
    for (Cache.Entry<Key, Integer> entry : cache) {
      iterated += entry.getKey().id == entry.getValue() ? 1 : 0;
    }
    for (int id = 0; id < keys; id++) {
      assertThat(cache.remove(new OrderedKey(id))).isTrue();
    }

    assertThat(iterated).isEqualTo(keys);
    assertThat(comparisons.get() / (3L * keys)).as("a list would need 50,000").isLessThan(300);
  }

  @Test
  void collidingKeysThatAreNotComparableStayCorrect() {
    CuckooClockCache<Key, Integer> cache = byReference();

    race(
        4,
        thread -> {
          var random = new Random(thread);
          Map<Key, Integer> own = new HashMap<>();
          for (int value = 0; value < 2000; value++) {
            var key = new Key(4 * random.nextInt(30) + thread);
            switch (random.nextInt(3)) {
              case 0 -> assertThat(cache.getAndPut(key, value)).isEqualTo(own.put(key, value));
              case 1 -> assertThat(cache.getAndRemove(key)).isEqualTo(own.remove(key));
              default -> assertThat(cache.get(key)).isEqualTo(own.get(key));
            }
          }
          assertThat(contents(cache)).containsAllEntriesOf(own);
        });
  }

  @Test
  void collidingKeysAreEvictedAndExpireLikeAnyOthers() {
    CuckooClockConfiguration<Key, Integer> configuration =
        Lifetimes.afterCreation(Lifetimes.seconds(1)).applyTo(configuration());
    var cache = create(configuration.setStoreByValue(false).setMaxEntries(100));

    range(0, 1000).forEach(id -> cache.put(new Key(id), id));
    assertThat(contents(cache)).hasSize(100);
    advance(Duration.ofSeconds(1));
    cache.cleanUp();

    assertThat(cache.usage().entries()).isZero();
  }

  @Test
  void aKeyStoredByValueMayChangeAfterThePut() {
    Cache<List<String>, String> cache = create(configuration());
    List<String> key = new ArrayList<>(List.of("a"));
    cache.put(key, "value");

    key.add("changed by its owner");
    cache.iterator().next().getKey().add("changed by a reader");

    assertThat(contents(cache)).isEqualTo(Map.of(List.of("a"), "value"));
    assertThat(cache.get(List.of("a"))).isEqualTo("value");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100})
  void aKeyStoredByReferenceThatChangesStillLeaves(int colliding) {
    CuckooClockConfiguration<Key, Integer> configuration =
        Lifetimes.afterCreation(Lifetimes.seconds(1)).applyTo(configuration());
    var cache = create(configuration.setStoreByValue(false));
    Runnable expire =
        () -> {
          advance(Duration.ofSeconds(1));
          cache.cleanUp();
        };

    for (Runnable emptying : List.of(expire, cache::clear, cache::removeAll)) {
      List<OrderedKey> keys = range(0, colliding).stream().map(OrderedKey::new).toList();
      keys.forEach(key -> cache.put(key, 0));
      for (Key key : keys) {
        key.hash = key.id;
        key.id = -key.id;
      }
      emptying.run();
      assertThat(cache.usage().entries()).isZero();
      Invariants.check(cache);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aKeyThatThrowsAtAnyComparisonCorruptsNothing(Failure failure) {
    // Among so many, the new key lands in a chain, in the overflow, and where that becomes a tree.
    range(0, 32).forEach(colliding -> failEachComparisonInTurn(failure, colliding));
  }

  private void failEachComparisonInTurn(Failure failure, int colliding) {
    CuckooClockCache<Key, Integer> cache = byReference();
    range(0, colliding).forEach(id -> cache.put(new OrderedKey(id), id));
    var key = new OrderedKey(colliding);

    for (Runnable write : List.<Runnable>of(() -> cache.put(key, 1), () -> cache.remove(key))) {
      boolean present = cache.containsKey(key);
      for (int healthyCalls = 0; cache.containsKey(key) == present; healthyCalls++) {
        var countdown = new AtomicInteger(healthyCalls);
        whenCompared =
            () -> {
              if (countdown.getAndDecrement() == 0) {
                failure.run();
              }
            };
        Throwable thrown = catchThrowable(write::run);
        whenCompared = () -> {};
        if (thrown != null) {
          failure.assertIsBehind(thrown);
        }
        assertThat(contents(cache)).hasSize((int) cache.usage().entries());
      }
    }

    assertThat(contents(cache)).hasSize(colliding);
    start(() -> cache.put(key, 2)).join();
    cache.clear();
  }

  @ParameterizedTest
  @EnumSource
  void aValueWhoseEqualsThrowsChangesNothing(Failure failure) {
    CuckooClockCache<String, Key> cache = byReference();
    var value = new Key(1);
    cache.put("key", value);
    whenCompared = failure;

    failure.assertIsBehind(catchThrowable(() -> cache.replace("key", new Key(1), new Key(2))));
    failure.assertIsBehind(catchThrowable(() -> cache.remove("key", new Key(1))));

    assertThat(Threads.call(() -> cache.getAndRemove("key")).join()).isSameAs(value);
  }

  private <K, V> CuckooClockCache<K, V> byReference() {
    return create(this.<K, V>configuration().setStoreByValue(false));
  }

  /** All instances share a hash code, until a test changes it. */
  private class Key {
    int id;
    int hash = 42;

    Key(int id) {
      this.id = id;
    }

    @Override
    public final boolean equals(Object other) {
      whenCompared.run();
      return other instanceof Key key && key.id == id;
    }

    @Override
    public final int hashCode() {
      whenCompared.run();
      return hash;
    }
  }

  private final class OrderedKey extends Key implements Comparable<OrderedKey> {
    OrderedKey(int id) {
      super(id);
    }

    @Override
    public int compareTo(OrderedKey other) {
      whenCompared.run();
      return Integer.compare(id, other.id);
    }
  }
}
