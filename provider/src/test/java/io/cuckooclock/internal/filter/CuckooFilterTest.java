package io.cuckooclock.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CuckooFilterTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(ints = {250, 1_024, 4_097, 30_011, 262_144})
  void forgetsNothingBelowItsRatedLoad(int buckets) {
    var filter = new CuckooFilter(buckets);
    long[] hashes = fill(filter, CuckooFilter.RATED_LOAD, 0);

    assertThat(filter.size()).isEqualTo(hashes.length);
    assertThat(found(filter, hashes)).isEqualTo(hashes.length);
  }

  @Test
  void forgetsNothingWhileKeysComeAndGoJustBelowItsRatedLoad() {
    var filter = new CuckooFilter(2_000);
    long[] hashes = fill(filter, CuckooFilter.RATED_LOAD, 0);
    for (int round = 0; round < 50_000; round++) {
      int index = random.nextInt(hashes.length);
      assertThat(filter.take(hashes[index])).isZero();
      hashes[index] = random.nextLong();
      assertThat(filter.add(hashes[index], 0)).isTrue();
    }
    assertThat(found(filter, hashes)).isEqualTo(hashes.length);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 0.95})
  void falsePositivesFollowTheFormula(double load) {
    var filter = new CuckooFilter(10_007);
    fill(filter, load, 0);
    long[] strangers = random.longs(2_000_000).toArray();

    assertThat(found(filter, strangers) / (double) strangers.length)
        .isCloseTo(CuckooFilter.falsePositiveRate(load), withinPercentage(7));
  }

  @Test
  void takesEachCopyOnceWithItsRank() {
    var filter = new CuckooFilter(10);
    long hash = random.nextLong();
    for (int rank = 0; rank <= CuckooFilter.MAX_RANK; rank++) {
      filter.add(hash, rank);
      filter.add(hash, rank);

      assertThat(new int[] {filter.take(hash), filter.take(hash), filter.take(hash)})
          .containsExactly(rank, rank, CuckooFilter.ABSENT);
    }
    assertThat(filter.size()).isZero();
  }

  @Test
  void whenFullForgetsTheLowestRank() {
    var filter = new CuckooFilter(1);
    long[] hashes = random.longs(5).toArray();
    int[] ranks = {9, 1, 2, 5, 7};
    IntStream.range(0, 4).forEach(i -> filter.add(hashes[i], ranks[i]));

    assertThat(filter.add(hashes[4], ranks[4])).isFalse();

    assertThat(Arrays.stream(hashes).map(filter::take)).containsExactly(9L, -1L, 2L, 5L, 7L);
  }

  @Test
  void aFullFilterAlwaysRemembersTheNewest() {
    var filter = new CuckooFilter(100);
    for (long hash : random.longs(10_000).toArray()) {
      filter.add(hash, random.nextInt(CuckooFilter.MAX_RANK));
      assertThat(filter.contains(hash)).isTrue();
    }
    assertThat(filter.size()).isEqualTo(filter.capacity());
  }

  @Test
  void remembersPartOfACycleLongerThanItself() {
    var filter = new CuckooFilter(250);
    long[] cycle = random.longs(3 * filter.capacity()).toArray();
    Arrays.stream(cycle).forEach(hash -> filter.add(hash, 1));

    assertThat(found(filter, Arrays.copyOf(cycle, 1_000))).isGreaterThan(100);
  }

  @Test
  void fadesEveryRankOnceInACircle() {
    var filter = new CuckooFilter(100);
    long[] hashes = random.longs(16).toArray();
    IntStream.range(0, 16).forEach(rank -> filter.add(hashes[rank], rank));
    filter.fade(30, CuckooFilter.MAX_RANK, 4);

    filter.fade(60, 0b111, 3);
    filter.fade(40, 0b111, 3);

    assertThat(Arrays.stream(hashes).mapToInt(filter::take))
        .containsExactly(0, 0, 1, 2, 3, 3, 4, 5, 0, 0, 1, 2, 3, 3, 4, 5);
  }

  @Test
  void growsAPageAtATimeAndRemembersThroughout() {
    var filter = new CuckooFilter(10_001);
    long[] hashes = fill(filter, 0.9, 0);
    do {
      int before = filter.bucketCount();
      filter.grow();
      assertThat(filter.bucketCount() - before).isBetween(1, PagedLongs.PAGE);
      assertThat(found(filter, hashes)).isEqualTo(hashes.length);
    } while (filter.isResizing());

    assertThat(filter.bucketCount()).isEqualTo(20_002);
  }

  @Test
  void keysAddedBetweenStepsSurviveInEitherDirection() {
    var filter = new CuckooFilter(12_000);
    long[] hashes = random.longs(1_200).toArray();
    for (int step = 0; step < 12; step++) {
      if (step < 2 || step >= 7) {
        filter.grow();
      } else {
        filter.shrink();
      }
      Arrays.stream(hashes, step * 100, step * 100 + 100).forEach(hash -> filter.add(hash, 0));
    }
    assertThat(found(filter, hashes)).isEqualTo(hashes.length);
  }

  @Test
  void shrinkingKeepsTheHighestRanks() {
    var filter = new CuckooFilter(20_000);
    long[] weak = fill(filter, 0.7, 1);
    long[] strong = fill(filter, 0.1, 7);
    do {
      filter.shrink();
    } while (filter.isResizing());

    assertThat(filter.bucketCount()).isEqualTo(10_000);
    assertThat(found(filter, strong)).isGreaterThan(strong.length * 98L / 100);
    assertThat(found(filter, weak) + found(filter, strong))
        .isCloseTo(filter.size(), withinPercentage(1));
  }

  @Test
  void aFilterBuiltInStepsRemembersOnceItIsComplete() {
    var filter = CuckooFilter.inSteps(2 * PagedLongs.PAGE + 1);
    long hash = random.nextLong();
    assertThat(filter.add(hash, 1)).isFalse();
    assertThat(filter.contains(hash)).isFalse();

    filter.grow();
    filter.grow();

    assertThat(filter.isResizing()).isFalse();
    assertThat(filter.add(hash, 1)).isTrue();
    assertThat(filter.take(hash)).isEqualTo(1);
  }

  @Test
  void refusesImpossibleSizes() {
    assertThatIllegalArgumentException().isThrownBy(() -> new CuckooFilter(0));
    assertThatIllegalStateException().isThrownBy(new CuckooFilter(7)::shrink);
  }

  private long[] fill(CuckooFilter filter, double load, int rank) {
    long[] hashes = random.longs((long) (filter.capacity() * load)).toArray();
    Arrays.stream(hashes).forEach(hash -> filter.add(hash, rank));
    return hashes;
  }

  private static long found(CuckooFilter filter, long[] hashes) {
    return Arrays.stream(hashes).filter(filter::contains).count();
  }
}
