package io.cuckooclock.benchmarks.timers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.cuckooclock.benchmarks.timers.Timers.Sizing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every design fires exactly the timers that an array of deadlines says, at every tick. */
class TimersContractTest {
  private static final int NOT_RUNNING = 0;

  @ParameterizedTest
  @EnumSource
  void keepsRandomSchedules(TimerDesign design) {
    for (int longestDelay : new int[] {1, 64, 100, 5000}) {
      var model = new Model(design, new Sizing(300, longestDelay, HierarchicalWheel.TICK_NANOS));
      model.play(10_000, 1);
      model.play(30_000, 50);
      assertThat(model.fired).isGreaterThan(1000);
    }
  }

  @ParameterizedTest
  @EnumSource
  void keepsAScheduleOfAHundredDaysInSeconds(TimerDesign design) {
    int ticks = (int) Duration.ofDays(100).toSeconds();
    var model = new Model(design, new Sizing(20, ticks, Duration.ofSeconds(1).toNanos()));
    model.start(0, ticks);
    model.play(ticks, 20_000);
    assertThat(model.deadlines[0]).isEqualTo(NOT_RUNNING);
    assertThat(model.fired).isGreaterThan(100);
  }

  @ParameterizedTest
  @EnumSource
  void firesACrowdInOneTick(TimerDesign design) {
    int timers = 3000;
    var model = new Model(design, new Sizing(timers, 65, HierarchicalWheel.TICK_NANOS));
    for (int timer = 0; timer < timers; timer++) {
      model.start(timer, 65);
    }
    model.play(65, Integer.MAX_VALUE);
    assertThat(model.fired).isEqualTo(timers);
  }

  @Test
  void theSimpleWheelRefusesADelayPastItsSpan() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new SimpleWheel(1, 64).start(0, 65))
        .withMessage("A delay of 65 ticks is past the wheel's span of 64");
  }

  private static final class Model {
    final SplittableRandom random = new SplittableRandom(1);
    final Timers timers;
    final int longestDelay;
    final int[] deadlines;
    int now;
    int fired;

    Model(TimerDesign design, Sizing sizing) {
      timers = design.create(sizing);
      longestDelay = sizing.longestDelay();
      deadlines = new int[sizing.timers()];
    }

    void start(int timer, int delay) {
      timers.start(timer, delay);
      deadlines[timer] = now + delay;
    }

    void play(int ticks, int ticksBetweenCalls) {
      List<Integer> reported = new ArrayList<>();
      while (now < ticks) {
        int untilCalls = ticksBetweenCalls - now % ticksBetweenCalls;
        now += 1 + timers.skip(Math.min(untilCalls, ticks - now) - 1);
        timers.tick(reported::add);
        for (int timer : reported) {
          assertThat(deadlines[timer]).as("deadline of fired timer %d", timer).isEqualTo(now);
          deadlines[timer] = NOT_RUNNING;
          fired++;
        }
        reported.clear();
        if (now % ticksBetweenCalls == 0) {
          startOrStop();
          startOrStop();
        }
      }
      assertThat(deadlines).as("deadlines").satisfies(this::noneHasPassed);
    }

    /** Spares timer 0, which a test may have started. */
    private void startOrStop() {
      int timer = random.nextInt(1, deadlines.length);
      if (deadlines[timer] == NOT_RUNNING) {
        start(timer, (int) Math.pow(longestDelay + 1, random.nextDouble()));
      } else {
        assertThat(deadlines[timer]).as("deadline of running timer %d", timer).isGreaterThan(now);
        timers.stop(timer);
        deadlines[timer] = NOT_RUNNING;
      }
    }

    private void noneHasPassed(int[] all) {
      for (int deadline : all) {
        assertThat(deadline == NOT_RUNNING || deadline > now).as("%d", deadline).isTrue();
      }
    }
  }
}
