package io.cuckooclock.internal.budget;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.expiry.Reaper;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PublishedTimeTest {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final AtomicLong clock = new AtomicLong();
  private final Reaper reaper = new Reaper(Thread::new);
  private final PublishedTime time = new PublishedTime(Ticker.following(clock::get), reaper);

  @AfterEach
  void close() {
    time.close();
    reaper.release();
  }

  @Test
  void trustsOnlyWhatStaysTenSecondsAwayUntilTheNextPublication() {
    time.start();
    eventually(() -> assertThat(time.isFarOff(12 * SECOND)).isTrue());
    assertThat(time.isFarOff(11 * SECOND)).isFalse();

    clock.set(SECOND);
    eventually(() -> assertThat(time.isFarOff(12 * SECOND)).isFalse());
    eventually(() -> assertThat(time.isFarOff(13 * SECOND)).isTrue());
  }

  @Test
  void trustsNothingWhileNobodyPublishes() {
    assertThat(time.isFarOff(Long.MAX_VALUE)).isFalse();

    time.start();
    eventually(() -> assertThat(time.isFarOff(Long.MAX_VALUE)).isTrue());
    time.close();
    assertThat(time.isFarOff(Long.MAX_VALUE)).isFalse();
  }
}
