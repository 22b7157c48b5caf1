package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.race;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.Weigher;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The budget holds, dead bytes go first, and a refused write leaves nothing stale. */
class BudgetTest extends Fixture {
  private static final int BUDGET = 256 * 1024;

  @ParameterizedTest
  @EnumSource
  void theBudgetHoldsWheneverAWriteReturns(Eviction eviction) {
    var cache = create(bounded().setEviction(eviction));
    var random = new Random(1);

    for (int i = 0; i < 5000; i++) {
      cache.put(random.nextInt(2000), new byte[random.nextInt(1 << random.nextInt(14))]);
      assertThat(cache.usage().bytes()).isLessThanOrEqualTo(BUDGET);
    }

    assertThat(cache.usage().bytes()).isGreaterThan(BUDGET * 9L / 10);
  }

  @ParameterizedTest
  @EnumSource
  void theBudgetHoldsOnceConcurrentWritesHaveReturned(Eviction eviction) {
    var cache = create(bounded().setEviction(eviction));

    for (int round = 0; round < 10; round++) {
      int seed = 4 * round;
      race(
          4,
          thread -> {
            var random = new Random(seed + thread);
            for (int i = 0; i < 300; i++) {
              cache.put(random.nextInt(60), new byte[random.nextInt(BUDGET / 12)]);
            }
          });
      assertThat(cache.usage().bytes()).isLessThanOrEqualTo(BUDGET);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEntryOfATenthOfTheBudgetIsAlwaysStored(Eviction eviction) {
    var cache = create(bounded().setEviction(eviction));

    for (int round = 1; round <= 20; round++) {
      range(0, 200).forEach(key -> cache.get(key, missing -> new byte[1000]));
      cache.put(-round, new byte[BUDGET / 10 - 200]);
      assertThat(cache.containsKey(-round)).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void overdueEntriesMakeRoomBeforeLiveOnes(Eviction eviction) {
    var cache = create(bounded().setEviction(eviction));
    range(0, 100).forEach(key -> cache.put(key, new byte[1000]));
    range(100, 200).forEach(key -> cache.put(key, new byte[1000], Duration.ofSeconds(1)));
    cache.getAll(range(100, 200));
    advance(Duration.ofSeconds(2));

    range(200, 300).forEach(key -> cache.put(key, new byte[1000]));

    assertThat(cache.usage().evictions()).isZero();
    assertThat(contents(cache)).hasSize(200);
  }

  @ParameterizedTest
  @ValueSource(longs = {BUDGET, Integer.MAX_VALUE, 1L << 32, Long.MAX_VALUE})
  void aWriteThatCannotFitLeavesItsKeyAbsentAndTheOthersAlone(long weight) {
    Weigher<Integer, byte[]> weigher = (key, value) -> value.length == 0 ? 100 : weight;
    var cache = create(bounded().setWeigherFactory(() -> weigher));
    range(0, 10).forEach(key -> cache.put(key, new byte[0]));

    cache.put(0, new byte[1]);
    cache.put(10, new byte[1]);

    assertThat(contents(cache).keySet()).isEqualTo(range(1, 10));
    assertThat(cache.usage().oversizedRefusals()).isEqualTo(2);
    assertThat(statistics(cache).getCachePuts()).isEqualTo(12);
    assertThat(statistics(cache).getCacheEvictions()).isEqualTo(2);
  }

  @Test
  void theNumberOfObjectsIsNoReasonToRefuseAValue() {
    CuckooClockCache<String, Map<Integer, String>> cache =
        create(this.<String, Map<Integer, String>>configuration().setBudget(10 << 20));
    Map<Integer, String> value = range(0, 10_000).stream().collect(toMap(i -> i, i -> "row " + i));

    cache.put("key", value);

    assertThat(cache.get("key")).isEqualTo(value);
    assertThat(cache.usage().bytes()).isGreaterThan(900_000);
  }

  private CuckooClockConfiguration<Integer, byte[]> bounded() {
    return Lifetimes.afterCreation(Lifetimes.seconds(3600))
        .applyTo(this.<Integer, byte[]>configuration().setBudget(BUDGET));
  }
}
