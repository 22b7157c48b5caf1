package io.cuckooclock.internal.expiry;

import static io.cuckooclock.internal.expiry.TimingWheelTest.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random calls, at every scale of time, against a plain list of the started timers. */
class TimingWheelModelTest {
  private final TimingWheel wheel = new TimingWheel(type -> 24, (type, length) -> 16 + 4L * length);
  private final List<TestTimer> started = new ArrayList<>();
  private SplittableRandom random;
  private int scaleBits;
  private long now;

  static IntStream scales() {
    return IntStream.rangeClosed(22, 62);
  }

  @ParameterizedTest(name = "delays of up to 2^{0} ns")
  @MethodSource("scales")
  void firesEachTimerOnceAndNeitherEarlyNorLate(int scaleBits) {
    this.scaleBits = scaleBits;
    random = new SplittableRandom(scaleBits);
    long baseline = wheel.bytes();
    for (int i = 0; i < 5000; i++) {
      switch (started.isEmpty() ? 0 : random.nextInt(13)) {
        case 0, 1, 2, 3 -> start();
        case 4 -> wheel.stop(started.remove(random.nextInt(started.size())));
        case 5 -> postpone();
        case 6 -> now = later(now, delay() / 64);
        case 7 -> advanceWhileBehind();
        case 8 -> wheel.advance(now, random.nextInt(4));
        case 9 -> sleepUntilNextWake();
        case 10 -> catchUp();
        case 11 -> pollOne();
        default -> collect();
      }
      assertThat(wheel.isEmpty()).isEqualTo(started.isEmpty());
    }
    now = Long.MAX_VALUE - 1;
    collect();
    assertThat(wheel.bytes()).isEqualTo(baseline);
  }

  private void start() {
    var timer = new TestTimer(random.nextInt(20) == 0 ? now - delay() : later(now, delay()));
    wheel.start(timer);
    started.add(timer);
  }

  /** As in a cache, only a deadline that has not passed is moved. */
  private void postpone() {
    TestTimer timer = started.get(random.nextInt(started.size()));
    if (timer.deadline > now) {
      timer.deadline = later(timer.deadline, delay());
    }
  }

  private void sleepUntilNextWake() {
    long earliest = started.stream().mapToLong(TestTimer::deadline).min().orElseThrow();
    assertThat(wheel.nextWake() - TICK).isLessThanOrEqualTo(Math.max(earliest, 0));
    now = Math.max(now, Math.min(wheel.nextWake(), later(now, delay())));
    catchUp();
  }

  private void advanceWhileBehind() {
    do {
      wheel.advance(now, 1);
    } while (pollOne() || wheel.isBehind());
    assertThat(started).noneMatch(timer -> timer.deadline < now - now % TICK);
  }

  private void catchUp() {
    advanceWhileBehind();
    while (!wheel.advance(now, 1 + random.nextInt(8))) {
      assertThat(pollOne()).isFalse();
    }
    assertThat(wheel.nextWake()).isGreaterThan(now);
  }

  private void collect() {
    wheel.collectCurrentTick(now);
    catchUp();
    assertThat(started).noneMatch(timer -> timer.deadline <= now);
  }

  private boolean pollOne() {
    var timer = (TestTimer) wheel.pollDue();
    if (timer == null) {
      return false;
    }
    assertThat(started.remove(timer)).as("was started").isTrue();
    assertThat(timer.deadline).isLessThanOrEqualTo(now);
    assertThat(timer.isUnlinked()).isTrue();
    return true;
  }

  private long delay() {
    return random.nextLong(1L << random.nextInt(16, scaleBits + 1));
  }

  private static long later(long time, long delay) {
    return time + Math.min(delay, Long.MAX_VALUE - 1 - time);
  }
}
