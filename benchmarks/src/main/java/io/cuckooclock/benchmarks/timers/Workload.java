package io.cuckooclock.benchmarks.timers;

import java.util.SplittableRandom;

/** How long timers live, and how many are stopped first. A tick stands for a millisecond. */
enum Workload {
  EQUAL("Equal lifetimes", 0.1),
  MIXED("Mixed lifetimes", 0.25),
  CANCELLED("Mostly cancelled", 0.95);

  /** About 39 hours. */
  static final int LONGEST_DELAY = 1 << 27;

  final String title;
  final double stoppedShare;

  Workload(String title, double stoppedShare) {
    this.title = title;
    this.stoppedShare = stoppedShare;
  }

  /** Draws a delay, given the ticks that it takes to start all timers. */
  int delay(SplittableRandom random, int startingTicks) {
    return switch (this) {
      case EQUAL -> 2 * startingTicks;
      case MIXED -> (int) Math.pow(LONGEST_DELAY, random.nextDouble());
      case CANCELLED -> 2 * startingTicks + random.nextInt(startingTicks);
    };
  }
}
