package io.cuckooclock.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PairTest {
  @Test
  void theRatioIgnoresDriftAndOneDisturbedTurn() {
    var turns = List.of(Pair.of(20, 10), Pair.of(200, 100), Pair.of(1, 50));

    assertThat(Pair.median(turns)).isEqualTo(new Pair(20, 50, 2));
  }
}
