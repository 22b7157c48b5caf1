package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.timers.Timers.Sizing;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A workload drawn in advance. The timers start, {@value #CALLS_PER_TICK} in each tick; then some
 * that are still running are stopped, at the same rate and in random order; then the rest run out.
 */
final class Schedule {
  static final int CALLS_PER_TICK = 16;

  /** By timer, which is also the order of starting. */
  final int[] delays;

  final int[] stops;
  final int startingTicks;

  /** The tick by which all timers have fired. */
  final int lastTick;

  final Sizing sizing;

  Schedule(Workload workload, int timers, int longestDelay) {
    var random = new SplittableRandom(timers);
    startingTicks = (timers + CALLS_PER_TICK - 1) / CALLS_PER_TICK;
    delays = new int[timers];
    Arrays.setAll(delays, timer -> Math.min(longestDelay, workload.delay(random, startingTicks)));
    int longest = Arrays.stream(delays).max().orElseThrow();
    sizing = new Sizing(timers, longest, HierarchicalWheel.TICK_NANOS);
    lastTick = startingTicks + longest;
    stops = drawStops(random, (int) (timers * workload.stoppedShare));
  }

  private int[] drawStops(SplittableRandom random, int wanted) {
    int[] undrawn = new int[delays.length];
    Arrays.setAll(undrawn, timer -> timer);
    int[] drawn = new int[wanted];
    int count = 0;
    for (int left = undrawn.length; left > 0 && count < wanted; left--) {
      int pick = random.nextInt(left);
      int timer = undrawn[pick];
      undrawn[pick] = undrawn[left - 1];
      if (timer / CALLS_PER_TICK + delays[timer] > startingTicks + count / CALLS_PER_TICK) {
        drawn[count++] = timer;
      }
    }
    return Arrays.copyOf(drawn, count);
  }
}
