package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RecentMissesTest {
  private final RecentMisses misses = new RecentMisses();

  @Test
  void aRepeatedMissReplacesItsRecordEvenWhereAnotherPlaceIsFree() {
    misses.record(inOneSet(1), 10);
    misses.record(inOneSet(2), 20);
    assertThat(misses.take(inOneSet(1))).isEqualTo(10);
    misses.record(inOneSet(2), 30);

    assertThat(misses.take(inOneSet(2))).isEqualTo(30);
    assertThat(misses.take(inOneSet(2))).isEqualTo(Timeline.NEVER);
  }

  @Test
  void aFullSetGivesUpItsOldestRecord() {
    LongStream.of(5, 3, 8, 2, 7, 1, 6, 4, 9, 10).forEach(n -> misses.record(inOneSet(n), 10 * n));

    assertThat(LongStream.rangeClosed(1, 10).map(n -> misses.take(inOneSet(n))).toArray())
        .containsExactly(Timeline.NEVER, Timeline.NEVER, 30, 40, 50, 60, 70, 80, 90, 100);
  }

  private static long inOneSet(long number) {
    return number << Integer.SIZE;
  }
}
