package io.cuckooclock.internal.eviction;

import static io.cuckooclock.internal.eviction.TestNode.SIZES;
import static io.cuckooclock.internal.eviction.TestNode.keyHash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The clock policy's parts: its estimator, its aging and its allowance of steps. */
class ClockPartsTest {
  private static final int COMMON = 1;
  private static final int NOTABLE = 3;

  private final History history = new History(1024, false, SIZES);
  private final HitRateEstimator estimator = new HitRateEstimator(history, COMMON);

  @BeforeEach
  void rememberAThousandKeysAFifthOfThemNotable() {
    history.reserve(0);
    IntStream.range(0, 999)
        .forEach(key -> history.record(keyHash(key), key % 5 == 0 ? NOTABLE : COMMON));
  }

  @Test
  void whereRanksTellNothingEveryKeyHasTheSameChance() {
    IntStream.range(0, 1000).forEach(i -> estimator.onReturn(i % 20 == 0 ? NOTABLE : COMMON, 100));

    double room = 250.0 / (history.size() + 1);
    assertThat(estimator.onReturn(NOTABLE, 250)).isEqualTo(room);
    assertThat(estimator.onReturn(COMMON, 250)).isEqualTo(room);
    assertThat(estimator.onReturn(COMMON, 2000)).isEqualTo(1);
  }

  @Test
  void notableKeysThatReturnMoreOftenGetTheRoomFirst() {
    IntStream.range(0, 1000).forEach(i -> estimator.onReturn(i % 2 == 0 ? NOTABLE : COMMON, 100));

    assertThat(estimator.onReturn(NOTABLE, 100)).isCloseTo(0.5, within(0.15));
    assertThat(estimator.onReturn(COMMON, 100)).isZero();
    assertThat(estimator.onReturn(NOTABLE, 600)).isEqualTo(1);
    assertThat(estimator.onReturn(COMMON, 600)).isCloseTo(0.5, within(0.05));
    assertThat(estimator.onReturn(COMMON, 2000)).isEqualTo(1);
  }

  @Test
  void everyFourthLapAgesScoresByAQuarter() {
    var aging = new Aging(history, 0b111);

    for (int step = 0; step < 12 * 40; step++) {
      assertThat(aging.step(8, 40, 40)).isEqualTo(step / 40 % 4 == 3 ? 6 : 8);
    }
  }

  @Test
  void theHistoryFadesOnceThroughInEachLapAndInStepWithIt() {
    List<Long> flagged = IntStream.range(1000, 1100).mapToObj(TestNode::keyHash).toList();
    flagged.forEach(key -> history.record(key, 0b1100));
    var aging = new Aging(history, 0b111);

    IntStream.range(0, 32).forEach(step -> aging.step(0, 70, 70));
    assertThat(flagged.subList(0, 50).stream().map(history::take).filter(rank -> rank == 0b100))
        .hasSizeBetween(12, 34);
    IntStream.range(32, 70).forEach(step -> aging.step(0, 70, 70));
    assertThat(flagged.subList(50, 100).stream().map(history::take)).containsOnly(0b100);
  }

  @ParameterizedTest
  @CsvSource({"1000000, 0, 1", "1000000, 0.25, 7", "4096, 0, 5", "100, 0, 12"})
  void aSearchEarnsMoreStepsInASmallCacheOrALargeWindow(int nodes, double window, int steps) {
    assertThat(new SearchEffort().startSearch(nodes, window)).isEqualTo(steps);
  }

  @Test
  void stepsAreSavedUpToALimitAndAnEvictionEarnsAWholeSearch() {
    var effort = new SearchEffort();
    effort.startSearch(1, 0);
    effort.spend(32 * SearchEffort.MAX_STEPS - 2);
    assertThat(effort.startSearch(1_000_000, 0)).isEqualTo(3);

    effort.rewardEviction();
    effort.spend(10);
    assertThat(effort.startSearch(1_000_000, 0)).isEqualTo(6);
  }

  @Test
  void theLargerTheWindowTheSoonerASearchIsContent() {
    assertThat(SearchEffort.easyScore(0)).isEqualTo(3);
    assertThat(SearchEffort.easyScore(0.5)).isEqualTo(9);
  }
}
