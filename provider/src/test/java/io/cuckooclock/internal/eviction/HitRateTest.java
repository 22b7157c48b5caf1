package io.cuckooclock.internal.eviction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Eviction;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The workloads that a good mean would hide. */
class HitRateTest extends RealCaches {
  private static final int LOOP = 1_011;

  private final SplittableRandom random = new SplittableRandom(7);
  private int fresh = 1_000_000;

  @ParameterizedTest
  @ValueSource(ints = {810, 840, 870, 900, 930, 960, 980, 995, 1_005})
  void aLoopAfterPureRecencySettlesNearTheOptimum(int capacity) {
    var cache = withEntries(capacity);
    play(cache, 60_000, this::oneOfTheNewest);
    play(cache, 60 * LOOP, request -> request % LOOP);

    assertThat(play(cache, 30 * LOOP, request -> request % LOOP))
        .isCloseTo(100.0 * capacity / LOOP, within(3.0));
  }

  @Test
  void pureRecencyComesCloseToLru() {
    var clock = withEntries(1_000);
    play(clock, 40_000, this::oneOfTheNewest);

    // LRU would hit all but the quarter of requests that bring a new key.
    assertThat(play(clock, 40_000, request -> oneOfTheNewest(40_000 + request))).isGreaterThan(70);
  }

  @Test
  void aScanDoesNotFlushTheHotSet() {
    var cache = withEntries(1_000);
    play(cache, 30_000, request -> request % 5 == 0 ? fresh++ : random.nextInt(700));

    play(cache, 20_000, request -> fresh++);

    assertThat(IntStream.range(0, 700).filter(cache::containsKey)).hasSizeGreaterThan(665);
  }

  @Test
  void aNewHotSetReplacesTheOld() {
    var cache = withEntries(1_000);
    play(cache, 50_000, request -> random.nextInt(1_100));
    IntUnaryOperator newHotSet = request -> 2_000 + random.nextInt(900);

    play(cache, 10_000, newHotSet);

    assertThat(play(cache, 5_000, newHotSet)).isGreaterThan(99);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 10})
  void tinyCapacitiesWork(int capacity) {
    var cache = withEntries(capacity);
    for (int request = 0; request < 2_000; request++) {
      int key = random.nextInt(3 * capacity);
      play(cache, 1, unused -> key);
      assertThat(cache.containsKey(key)).isTrue();
      assertThat(cache.usage().entries()).isLessThanOrEqualTo(capacity);
    }
    IntUnaryOperator fits = request -> 100 + request % capacity;
    play(cache, 1_000, fits);

    assertThat(play(cache, 100, fits)).isEqualTo(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"64KB", "2MB"})
  void aResizedBudgetAndFilterCauseNoLastingDip(String start) {
    var manager = manager("budget=" + start).unwrap(CuckooClockManager.class);
    var resized = create(configuration());
    var steady = create(configuration().setBudget(384 * 1024));
    play(resized, 100_000, this::zipf);
    play(steady, 140_000, this::zipf);
    long slots = resized.admissionFilter().capacity();

    manager.resizeBudget(384 * 1024);
    play(resized, 40_000, this::zipf);

    assertThat(resized.admissionFilter().capacity()).isNotIn(0L, slots);
    assertThat(play(resized, 100_000, this::zipf))
        .isCloseTo(play(steady, 100_000, this::zipf), within(1.0));
  }

  @Test
  void sharedMemoryGoesToTheHotCacheAndMovesWhenTheRolesSwap() {
    manager("budget=512KB");
    var first = create(configuration());
    var second = create(configuration());

    playHotAndScanned(first, second);
    assertThat(first.usage().bytes()).isGreaterThan(9 * second.usage().bytes());

    playHotAndScanned(second, first);
    assertThat(second.usage().bytes()).isGreaterThan(9 * first.usage().bytes());
  }

  @Test
  void smallEntriesAreWorthMoreThanLargeOnesThatHitAsOften() {
    var cache =
        create(
            configuration()
                .setBudget(1 << 20)
                .setWeigherFactory(() -> (key, value) -> key % 2 == 0 ? 100 : 10_000));

    play(cache, 100_000, request -> random.nextInt(2_000));

    assertThat(IntStream.range(0, 1_000).filter(half -> cache.containsKey(2 * half)))
        .hasSizeGreaterThan(950);
  }

  @ParameterizedTest
  @CsvSource({"zipf, 0", "uniform, 1500", "uniform, 3000", "loop, 2400", "loop, 4000"})
  void theEstimateMatchesARealRunAtTwiceTheLimit(String workload, int distinct) {
    IntUnaryOperator keys =
        switch (workload) {
          case "zipf" -> this::zipf;
          case "uniform" -> request -> random.nextInt(distinct);
          default -> request -> request % distinct;
        };
    var cache = create(configuration().setMaxEntries(1_000).setStatisticsEnabled(true));

    double actual = play(cache, 100_000, keys);

    assertThat(100 * cache.usage().hitRateAtTwiceTheBudget().orElseThrow())
        .isGreaterThan(actual + 3)
        .isCloseTo(play(withEntries(2_000), 100_000, keys), within(3.0));
  }

  @Test
  void aCheaperPolicyHoldsMoreEntries() {
    var entries =
        Stream.of(Eviction.LRU, Eviction.RANDOM, Eviction.SOONEST_EXPIRY, Eviction.LFU)
            .map(policy -> create(configuration().setBudget(1 << 20).setEviction(policy)))
            .map(this::entriesWhenFull)
            .toList();

    assertThat(entries).doesNotHaveDuplicates().isSortedAccordingTo(Comparator.reverseOrder());
  }

  private long entriesWhenFull(CuckooClockCache<Integer, byte[]> cache) {
    play(cache, 10_000, request -> fresh++);
    assertThat(cache.usage().bytes()).isLessThanOrEqualTo(cache.usage().budget().orElseThrow());
    return cache.usage().entries();
  }

  private void playHotAndScanned(Cache<Integer, byte[]> hot, Cache<Integer, byte[]> scanned) {
    for (int round = 0; round < 8_000; round++) {
      play(hot, 10, request -> random.nextInt(4_000));
      play(scanned, 10, request -> fresh++);
    }
  }

  private int oneOfTheNewest(int request) {
    return 10_000 + request / 4 - random.nextInt(800);
  }

  private int zipf(int request) {
    return (int) Math.pow(1 + 2 * random.nextDouble(), 10);
  }
}
