package io.cuckooclock.internal.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.Usage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AdmissionTest extends RealCaches {
  private final byte[] value = {1};

  @ParameterizedTest
  @EnumSource
  void secondSightingRefusesThenStoresAndStartsAfreshAfterRemoval(Eviction eviction) {
    var cache = create(secondSighting().setEviction(eviction));
    var filter = cache.admissionFilter();
    for (int round = 1; round <= 2; round++) {
      assertThat(filter.mightContain(1)).isFalse();

      cache.put(1, value);
      assertThat(cache.containsKey(1)).isFalse();
      assertThat(filter.mightContain(1)).isTrue();
      assertThat(filter.size()).isEqualTo(1);
      assertThat(cache.usage().refusals()).isEqualTo(round);
      assertThat(cache.usage().admissions()).isEqualTo(round - 1);

      cache.put(1, value);
      assertThat(cache.get(1)).isSameAs(value);
      assertThat(filter.mightContain(1)).isTrue();
      assertThat(filter.size()).isZero();
      assertThat(cache.usage().refusals()).isEqualTo(round);
      assertThat(cache.usage().admissions()).isEqualTo(round);

      cache.remove(1);
    }
  }

  @Test
  void removingAKeyThatWasOnlySightedDeletesItsFingerprint() {
    manager("cache.*.admission=second-sighting");
    var cache = withEntries(100);
    cache.put(1, value);
    cache.put(2, value);

    cache.remove(1);

    assertThat(cache.admissionFilter().mightContain(1)).isFalse();
    assertThat(cache.admissionFilter().mightContain(2)).isTrue();
    cache.put(1, value);
    assertThat(cache.containsKey(1)).isFalse();
  }

  @Test
  void theFilterRemembersEverySightingBelowItsRatedLoad() {
    var cache = create(secondSighting());
    int keys = (int) (0.95 * cache.admissionFilter().capacity());

    play(cache, keys, request -> request);

    // A false positive stores a key at once, and takes the fingerprint that it was mistaken for.
    Usage usage = cache.usage();
    assertThat(usage.admissions()).isLessThan(keys / 300);
    assertThat(IntStream.range(0, keys).filter(cache.admissionFilter()::mightContain).count())
        .isGreaterThanOrEqualTo(keys - usage.admissions());
    assertThat(usage.filterLoad()).isBetween(0.94, 0.95);
    assertThat(usage.filterBytes() - 2 * cache.admissionFilter().capacity()).isBetween(0L, 200L);
  }

  @Test
  void alwaysLetsAScanThroughWhereAdaptiveDoesNot() {
    var always = create(configuration().setMaxEntries(100).setAdmission(Admission.ALWAYS));
    var adaptive = withEntries(100);
    for (var cache : List.of(always, adaptive)) {
      play(cache, 1_000, request -> request % 100);
      play(cache, 5_000, request -> 100 + request);
    }

    assertThat(IntStream.range(0, 100).filter(always::containsKey)).hasSizeLessThan(10);
    assertThat(IntStream.range(0, 100).filter(adaptive::containsKey)).hasSizeGreaterThan(90);
  }

  private static CuckooClockConfiguration<Integer, byte[]> secondSighting() {
    return configuration().setMaxEntries(2_000).setAdmission(Admission.SECOND_SIGHTING);
  }
}
