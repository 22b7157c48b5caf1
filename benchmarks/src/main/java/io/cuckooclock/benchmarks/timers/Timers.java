package io.cuckooclock.benchmarks.timers;

import java.util.function.IntConsumer;

/**
 * A way to keep timers, which are numbered from 0. Each has its node from the outset, as a cache's
 * timer has its entry.
 */
interface Timers {
  /**
   * What a design may know in advance.
   *
   * @param longestDelay in ticks
   */
  record Sizing(int timers, int longestDelay, long tickNanos) {}

  /** Has a timer that is not running fire in so many ticks, at least 1. */
  void start(int timer, int delay);

  /** Stops a running timer. */
  void stop(int timer);

  /** Lets one tick pass, and reports the timers that fire. */
  void tick(IntConsumer fired);

  /**
   * Lets up to so many ticks pass in which it has nothing to do, as a thread that sleeps would, and
   * returns how many.
   */
  default int skip(int most) {
    return 0;
  }
}
