package io.cuckooclock.internal.eviction;

import static io.cuckooclock.internal.eviction.TestNode.SIZES;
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

  private final History history = new History(1024, false, SIZES);
  private final HitRateEstimator estimator = new HitRateEstimator();

  @BeforeEach
  void openTheHistory() {
    history.reserve(0);
  }

  @ParameterizedTest
  @CsvSource({"100, 0.1", "500, 0.5", "2000, 1"})
  void keysOfEqualWorthShareTheRoom(int room, double chance) {
    evict(1001, 1, 1);

    assertThat(estimator.onReturn(1, 1, room, 1000)).isCloseTo(chance, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"7, 100, 0.17", "1, 100, 0.17", "1, 10, 0.67"})
  void whereScoresTellNothingOnlyALowWeightGetsMoreOfTheRoom(int score, int weight, double chance) {
    evict(200, 7, 100);
    evict(800, 1, 100);
    evict(200, 1, 10);

    assertThat(estimator.onReturn(score, weight, 18_500, 1200)).isCloseTo(chance, within(0.03));
  }

  @Test
  void theEstimatorForgetsTheLowestScoresAndAgesTheRestAsTheHistoryDoes() {
    evict(5000, 0, 1);
    evict(1001, 4, 1);
    estimator.onAging(3);

    assertThat(estimator.onReturn(3, 1, 500, 1000)).isCloseTo(0.5, within(0.01));
  }

  @Test
  void highScoresThatReturnMoreOftenGetTheRoomFirst() {
    evict(200, 7, 1);
    evict(800, 1, 1);
    for (int i = 0; i < 2000; i++) {
      int score = i % 2 == 0 ? 7 : 1;
      estimator.onReturn(score, 1, 200, 1000);
      evict(1, score, 1);
    }

    assertThat(estimator.onReturn(7, 1, 200, 1000)).isCloseTo(0.73, within(0.03));
    assertThat(estimator.onReturn(1, 1, 200, 1000)).isCloseTo(0.14, within(0.03));
  }

  private void evict(int keys, int score, int weight) {
    IntStream.range(0, keys).forEach(unused -> estimator.onEviction(score, weight));
  }

  @Test
  void everyFourthLapAgesScoresByAQuarter() {
    var aging = new Aging(history, 0b111, estimator::onAging);

    for (int step = 0; step < 12 * 40; step++) {
      assertThat(aging.step(8, 40, 40)).isEqualTo(step / 40 % 4 == 3 ? 6 : 8);
    }
  }

  @Test
  void theHistoryFadesOnceThroughInEachLapAndInStepWithIt() {
    List<Long> flagged = IntStream.range(1000, 1100).mapToObj(TestNode::keyHash).toList();
    flagged.forEach(key -> history.record(key, 0b1100));
    var aging = new Aging(history, 0b111, estimator::onAging);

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
