package io.cuckooclock.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TickerTest {
  private final AtomicLong source = new AtomicLong(Long.MAX_VALUE - 5);
  private final Ticker ticker = Ticker.following(source::get);

  @Test
  void startsAtZeroAndFollowsASourceThatWraps() {
    assertThat(ticker.now()).isZero();
    assertThat(after(10)).isEqualTo(10);
    assertThat(after(0)).isEqualTo(10);
  }

  @Test
  void aStepBackCostsNoTime() {
    after(100);
    assertThat(after(-1_000_000)).isEqualTo(100);
    assertThat(after(7)).isEqualTo(107);
  }

  @Test
  void stopsJustShortOfNever() {
    after(Long.MAX_VALUE / 2);
    after(Long.MAX_VALUE);
    assertThat(after(Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE - 1);
  }

  @Test
  void theSystemsTimeStartsAtZero() {
    long before = System.nanoTime();
    long now = Ticker.system().now();
    assertThat(now).isBetween(0L, System.nanoTime() - before);
  }

  private long after(long step) {
    source.addAndGet(step);
    return ticker.now();
  }
}
