package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentChangesTest {
  private final RecentChanges changes = new RecentChanges();

  @Test
  void neverReportsAChangeAsEarlierThanItWas() {
    long[] changedAt = new long[200_000];
    Random random = new Random(1);
    for (long stamp = 1; stamp <= 500_000; stamp++) {
      int key = random.nextInt(changedAt.length);
      changedAt[key] = stamp;
      changes.record(id(key), stamp);
    }
    assertThat(IntStream.range(0, changedAt.length).filter(key -> latest(key) < changedAt[key]))
        .isEmpty();
  }

  @Test
  void hardlyEverBlamesAKeyThatHasNotChanged() {
    for (int key = 0; key < 10_000; key++) {
      changes.record(id(key), 1 + key);
    }
    assertThat(IntStream.range(10_000, 110_000).filter(key -> latest(key) > 0).count())
        .isLessThan(50);
  }

  private long latest(int key) {
    return Math.max(changes.changedAt(id(key)), changes.forgottenAt(id(key)));
  }

  private static long id(int key) {
    return RecentChanges.id(Message.cacheId("books"), key);
  }
}
