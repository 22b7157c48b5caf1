package io.cuckooclock.benchmarks.timers;

import static io.cuckooclock.benchmarks.timers.Schedule.CALLS_PER_TICK;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * Plays a schedule once. Ticks are called and timed singly for four times as long as the starts
 * take. Later ones are mostly idle and cost less than a call, let alone a look at the clock, so
 * they are timed in strides, and a design skips those that it can.
 */
final class TimedRun {
  private static final int STRIDE = 4096;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Schedule schedule;
  private final Timers timers;
  private int fired;

  @SuppressWarnings("UnnecessaryLambda") // A method reference would be allocated at every tick.
  private final IntConsumer countFired = timer -> fired++;

  private long bytes;
  private long lapStart;
  private long startNanos;
  private long stopNanos;
  private long tickNanos;
  private long worstTickNanos;

  TimedRun(TimerDesign design, Schedule schedule) {
    this.schedule = schedule;
    long before = THREADS.getCurrentThreadAllocatedBytes();
    timers = design.create(schedule.sizing);
    bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  /** Returns nothing if the limit passes first. */
  Optional<Costs> play(long limitNanos) {
    int singleTicks = Math.min(4 * schedule.startingTicks, schedule.lastTick);
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    long begin = System.nanoTime();
    lapStart = begin;
    int tick = 0;
    while (tick < schedule.lastTick) {
      if (tick == schedule.startingTicks) {
        bytes += THREADS.getCurrentThreadAllocatedBytes() - allocated;
        lap();
      }
      tick += tick < singleTicks ? playTick(tick) : playStride(schedule.lastTick - tick);
      if (lapStart - begin > limitNanos) {
        return Optional.empty();
      }
    }
    return Optional.of(costs());
  }

  private int playTick(int tick) {
    int firstStop = (tick - schedule.startingTicks) * CALLS_PER_TICK;
    if (firstStop < 0) {
      start(tick * CALLS_PER_TICK);
      startNanos += lap();
    } else if (firstStop < schedule.stops.length) {
      stop(firstStop);
      stopNanos += lap();
    }
    timers.tick(countFired);
    long nanos = lap();
    tickNanos += nanos;
    worstTickNanos = Math.max(worstTickNanos, nanos);
    return 1;
  }

  private void start(int from) {
    for (int i = from; i < Math.min(from + CALLS_PER_TICK, schedule.delays.length); i++) {
      timers.start(i, schedule.delays[i]);
    }
  }

  private void stop(int from) {
    for (int i = from; i < Math.min(from + CALLS_PER_TICK, schedule.stops.length); i++) {
      timers.stop(schedule.stops[i]);
    }
  }

  private int playStride(int ticksLeft) {
    int ticks = Math.min(STRIDE, ticksLeft);
    for (int left = ticks; left > 0; left--) {
      left -= timers.skip(left - 1);
      timers.tick(countFired);
    }
    tickNanos += lap();
    return ticks;
  }

  private long lap() {
    long previous = lapStart;
    lapStart = System.nanoTime();
    return lapStart - previous;
  }

  private Costs costs() {
    double started = schedule.delays.length;
    double stopped = schedule.stops.length;
    if (fired != started - stopped) {
      throw new IllegalStateException(fired + " timers fired, not " + (started - stopped));
    }
    return new Costs(
        (double) (startNanos + stopNanos + tickNanos) / started,
        (double) startNanos / started,
        (double) stopNanos / stopped,
        (double) tickNanos / schedule.lastTick,
        (double) worstTickNanos,
        (double) bytes / started);
  }
}
