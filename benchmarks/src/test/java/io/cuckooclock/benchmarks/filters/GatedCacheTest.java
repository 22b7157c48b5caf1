package io.cuckooclock.benchmarks.filters;

import static io.cuckooclock.benchmarks.filters.FilterDesign.OUR_RATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.replay.Trace;
import io.cuckooclock.benchmarks.replay.Workload;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GatedCacheTest {
  private static final Trace LOOP = Workload.LOOP.generate();

  @ParameterizedTest
  @EnumSource
  void theThirdReadHits(FilterDesign design) {
    var cache = new GatedCache(LOOP, 100_000, design, 1000, OUR_RATE);
    assertThat(read(cache, 7, 7, 7)).containsExactly(false, false, true);
  }

  @ParameterizedTest
  @EnumSource
  void anInvalidatedKeyStartsAfreshOnlyIfTheFilterCanRemove(FilterDesign design) {
    var cache = new GatedCache(LOOP, 100_000, design, 1000, OUR_RATE);
    cache.read(7);
    cache.invalidate(7);
    assertThat(read(cache, 7, 7)).containsExactly(false, !design.canRemove);
  }

  @Test
  void theFilterTakesItsBytesFromTheEntries() {
    int keysIn128Bytes = 60;
    var cache = new GatedCache(LOOP, 3 * 128, FilterDesign.CUCKOO, keysIn128Bytes, OUR_RATE);
    read(cache, 1, 1, 2, 2, 1, 3, 3);
    assertThat(read(cache, 1, 2, 3)).containsExactly(true, false, true);
  }

  @Test
  void aLoopThatFitsMissesOnlyInItsFirstTwoRoundsOfForty() {
    var cache = new GatedCache(LOOP, 1_000_000, FilterDesign.CUCKOO, 10_000, OUR_RATE);
    assertThat(cache.replay(0)).isBetween(94.99, 95.01);
  }

  private static List<Boolean> read(GatedCache cache, int... keys) {
    return Arrays.stream(keys).mapToObj(cache::read).toList();
  }
}
