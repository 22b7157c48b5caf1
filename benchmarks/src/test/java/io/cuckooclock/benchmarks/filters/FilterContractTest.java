package io.cuckooclock.benchmarks.filters;

import static io.cuckooclock.benchmarks.filters.FilterDesign.OUR_RATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterContractTest {
  private static final int KEYS = 20_000;

  /** Enough for the vacuum filter to keep its buckets near each other. */
  private static final int MANY_KEYS = 300_000;

  static Stream<FilterDesign> designsThatRemove() {
    return Arrays.stream(FilterDesign.values()).filter(design -> design.canRemove);
  }

  @ParameterizedTest
  @EnumSource
  void hasNoFalseNegativeUpToItsRatedLoad(FilterDesign design) {
    Filter filter = design.create(KEYS, OUR_RATE);
    for (int key = 0; key < KEYS; key++) {
      assertThat(filter.add(Hashes.of(key)) && filter.contains(Hashes.of(key))).isTrue();
    }
    assertThat(Space.found(filter, 0, KEYS)).isEqualTo(KEYS);

    Filter large = design.filled(MANY_KEYS, OUR_RATE);
    large.seal();
    assertThat(Space.found(large, 0, MANY_KEYS)).isEqualTo(MANY_KEYS);
  }

  @ParameterizedTest
  @EnumSource
  void errsAsOftenAsItsFormulaSays(FilterDesign design) {
    int probes = 500_000;
    for (double rate : new double[] {OUR_RATE, 0.03}) {
      Filter filter = design.filled(KEYS, rate);
      filter.seal();
      double expected = filter.expectedFalsePositives() * probes;
      assertThat(filter.expectedFalsePositives()).isLessThan(1.5 * rate);
      assertThat((double) Space.found(filter, -probes, 0))
          .isCloseTo(expected, within(0.05 * expected + 4 * Math.sqrt(expected)));
    }
  }

  @ParameterizedTest
  @MethodSource("designsThatRemove")
  void removalDisturbsNoOtherKeyAndFreesItsRoom(FilterDesign design) {
    Filter filter = design.filled(KEYS, OUR_RATE);
    for (int key = 0; key < KEYS; key++) {
      filter.remove(Hashes.of(key));
      assertThat(filter.add(Hashes.of(KEYS + key))).isTrue();
      if (key % 2000 == 0) {
        assertThat(Space.found(filter, key + 1, KEYS + key + 1)).isEqualTo(KEYS);
      }
    }
    for (int key = KEYS; key < 2 * KEYS; key++) {
      assertThat(filter.contains(Hashes.of(key))).isTrue();
      filter.remove(Hashes.of(key));
    }
    assertThat(filter.size()).isZero();
    assertThat(Space.found(filter, 0, 2 * KEYS)).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"CUCKOO", "VACUUM", "MORTON"})
  void aFullFilterTakesANewKeyForOneOldOne(FilterDesign design) {
    Filter filter = design.filled(KEYS, OUR_RATE);
    int extra = 1000;
    for (int key = KEYS; key < KEYS + extra; key++) {
      assertThat(filter.displace(Hashes.of(key)) && filter.contains(Hashes.of(key))).isTrue();
    }
    assertThat(Space.found(filter, 0, KEYS + extra)).isGreaterThanOrEqualTo(KEYS);
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, KEYS, MANY_KEYS})
  void oursFillsTo95PercentBeforeItForgets(int keys) {
    assertThat(Space.highestLoad(FilterDesign.CUCKOO, keys)).isGreaterThanOrEqualTo(0.95);
  }
}
