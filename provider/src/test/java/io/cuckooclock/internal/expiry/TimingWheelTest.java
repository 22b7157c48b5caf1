package io.cuckooclock.internal.expiry;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.ClassLayout;
import org.openjdk.jol.info.GraphLayout;

class TimingWheelTest {
  static final long TICK = 1 << 20;
  private static final long HOUR = Duration.ofHours(1).toNanos();
  private static final long CENTURY = Duration.ofDays(36_525).toNanos();

  private final TimingWheel wheel =
      new TimingWheel(
          type -> ClassLayout.parseClass(type).instanceSize(),
          (type, length) ->
              ClassLayout.parseInstance(Array.newInstance(type, length)).instanceSize());

  @Test
  void anEmptyWheelHasNoWork() {
    assertThat(wheel.isEmpty()).isTrue();
    assertThat(wheel.advance(CENTURY, 0)).isTrue();
    assertThat(wheel.pollDue()).isNull();
    assertThat(wheel.nextWake()).isEqualTo(Long.MAX_VALUE);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 63, 64, 255, 256, 257, 32_767, 32_768, 1L << 30, (1L << 43) - 2})
  void followingNextWakeFiresAtTheEndOfTheDeadlinesTickAfterFewWakes(long tick) {
    TestTimer timer = start(tick * TICK + 7);
    long now = 0;
    int wakes = 0;
    for (; wakes < 20 && !wheel.isEmpty(); wakes++) {
      now = wheel.nextWake();
      dueAt(now);
    }
    assertThat(now).isEqualTo((tick + 1) * TICK);
    assertThat(wakes).isLessThanOrEqualTo(9);
    assertThat(timer.isUnlinked()).isTrue();
  }

  @Test
  void aPastDeadlineIsDueAtOnce() {
    TestTimer timer = start(Long.MIN_VALUE);
    assertThat(wheel.nextWake()).isZero();
    assertThat(wheel.pollDue()).isSameAs(timer);
  }

  @Test
  void theLastDeadlineDoesNotOverflow() {
    TestTimer timer = start(Long.MAX_VALUE - 1);
    assertThat(dueAt(Long.MAX_VALUE - 2)).isEmpty();
    assertThat(wheel.nextWake()).isEqualTo(Long.MAX_VALUE);
    wheel.collectCurrentTick(Long.MAX_VALUE - 1);
    assertThat(wheel.pollDue()).isSameAs(timer);
  }

  @Test
  void aJumpOfCenturiesTakesOneStepForEachTimer() {
    List<Timer> timers = List.of(start(TICK), start(HOUR), start(CENTURY));
    assertThat(wheel.advance(2 * CENTURY, 3)).isTrue();
    assertThat(poll()).isEqualTo(timers);
  }

  @Test
  void aTimerStartedOnAWheelThatLagsFiresOnTime() {
    TestTimer timer = start(CENTURY + HOUR);
    assertThat(dueAt(CENTURY + HOUR - 1)).isEmpty();
    assertThat(dueAt(CENTURY + HOUR + TICK)).containsExactly(timer);
  }

  @Test
  void aDeadlineThatMovedLaterIsWaitedFor() {
    TestTimer timer = start(TICK);
    timer.deadline = HOUR;
    assertThat(dueAt(HOUR - 1)).isEmpty();
    assertThat(dueAt(HOUR + TICK)).containsExactly(timer);
  }

  @Test
  void startingAgainTakesAnEarlierDeadline() {
    TestTimer timer = start(HOUR);
    timer.deadline = TICK;
    wheel.start(timer);
    assertThat(dueAt(2 * TICK)).containsExactly(timer);
    assertThat(wheel.isEmpty()).isTrue();
  }

  @Test
  void stopTakesATimerOffTheDueListAndIgnoresAStoppedOne() {
    TestTimer stopped = start(0);
    TestTimer kept = start(1);
    wheel.advance(TICK, 2);
    wheel.stop(stopped);
    wheel.stop(stopped);
    assertThat(wheel.isEmpty()).isFalse();
    assertThat(poll()).containsExactly(kept);
  }

  @Test
  void onlyCollectingLooksIntoTheUnfinishedTick() {
    long tickStart = 5000 * TICK;
    TestTimer reached = start(tickStart + 10);
    TestTimer ahead = start(tickStart + 11);
    assertThat(dueAt(tickStart + 10)).isEmpty();
    wheel.collectCurrentTick(tickStart + 10);
    assertThat(poll()).containsExactly(reached);
    assertThat(dueAt(tickStart + TICK)).containsExactly(ahead);
  }

  @Test
  void advanceMovesNoMoreTimersThanItMay() {
    for (int i = 0; i < 10; i++) {
      start(i * TICK / 3);
    }
    assertThat(wheel.advance(HOUR, 7)).isFalse();
    assertThat(wheel.isBehind()).isTrue();
    assertThat(poll()).hasSize(7);
    assertThat(wheel.advance(HOUR, 7)).isTrue();
    assertThat(poll()).hasSize(3);
  }

  @Test
  void aCascadeAheadOfTimeDoesNotCountAsBeingBehind() {
    start(256 * TICK);
    start(257 * TICK);
    assertThat(wheel.advance(160 * TICK, 1)).isFalse();
    assertThat(wheel.isBehind()).isFalse();
  }

  @Test
  void aCrowdedSlotDelaysNoTimerThoughEachTickAllowsFewSteps() {
    int perTick = 50;
    long first = 32_768;
    long end = first + 2048;
    for (long i = 0; i < (end - first) * perTick; i++) {
      start((first + i % (end - first)) * TICK);
    }
    for (long tick = 0; tick <= end; tick++) {
      wheel.advance(tick * TICK, 4 * perTick);
      assertThat(poll().size()).as("due at tick %d", tick).isEqualTo(tick > first ? perTick : 0);
    }
  }

  @Test
  void bytesAreTheHeapHeldBeyondTheTimers() {
    long baseline = wheel.bytes();
    assertThat(baseline).isEqualTo(GraphLayout.parseInstance(wheel).totalSize()).isLessThan(256);
    start(HOUR);
    assertThat(wheel.bytes()).isEqualTo(wheel.leastBytes(true));

    for (long deadline = TICK; deadline < CENTURY; deadline *= 2) {
      start(deadline);
    }
    dueAt(HOUR);
    GraphLayout heap = GraphLayout.parseInstance(wheel);
    assertThat(wheel.bytes())
        .isEqualTo(heap.totalSize() - heap.getClassSizes().count(TestTimer.class));

    dueAt(2 * CENTURY);
    assertThat(wheel.bytes())
        .isEqualTo(baseline)
        .isEqualTo(GraphLayout.parseInstance(wheel).totalSize());
  }

  private TestTimer start(long deadline) {
    var timer = new TestTimer(deadline);
    wheel.start(timer);
    return timer;
  }

  private List<Timer> dueAt(long now) {
    assertThat(wheel.advance(now, Integer.MAX_VALUE)).isTrue();
    return poll();
  }

  private List<Timer> poll() {
    List<Timer> due = new ArrayList<>();
    for (Timer timer = wheel.pollDue(); timer != null; timer = wheel.pollDue()) {
      due.add(timer);
    }
    return due;
  }
}
