package io.cuckooclock.internal.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import org.hibernate.cache.spi.support.AbstractReadWriteAccess;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HibernateWritesTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 40, 1000})
  void anInsertIsRecognizedBehindAnyNumberOfFrames(int frames) {
    assertThat(AbstractReadWriteAccess.afterInsert(() -> isInsertingBehind(frames))).isTrue();
    assertThat(isInsertingBehind(frames)).isFalse();
  }

  private static boolean isInsertingBehind(int frames) {
    return frames == 0 ? HibernateWrites.isInserting() : isInsertingBehind(frames - 1);
  }
}
