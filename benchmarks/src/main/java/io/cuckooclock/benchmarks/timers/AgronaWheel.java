package io.cuckooclock.benchmarks.timers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.function.IntConsumer;
import org.agrona.BitUtil;
import org.agrona.DeadlineTimerWheel;
import org.agrona.collections.Long2LongHashMap;

/**
 * Agrona's hashed wheel, whose slots are rows of one array of deadlines. It names timers itself, so
 * it takes a map to find whose timer has fired.
 */
final class AgronaWheel implements Timers {
  /** Every tick scans a whole row, and all rows are as wide as the fullest. */
  private static final int TIMERS_PER_SLOT = 16;

  private final DeadlineTimerWheel wheel;
  private final long[] ids;
  private final Long2LongHashMap timersById;
  private long now;

  AgronaWheel(int timers) {
    int slots = BitUtil.findNextPositivePowerOfTwo(Math.max(2, timers / TIMERS_PER_SLOT));
    wheel = new DeadlineTimerWheel(MILLISECONDS, 0, 1, slots, TIMERS_PER_SLOT);
    ids = new long[timers];
    timersById = new Long2LongHashMap(2 * timers, 0.65f, -1);
  }

  @Override
  public void start(int timer, int delay) {
    // A slot is polled when its tick has ended.
    ids[timer] = wheel.scheduleTimer(now + delay - 1);
    timersById.put(ids[timer], timer);
  }

  @Override
  public void stop(int timer) {
    wheel.cancelTimer(ids[timer]);
    timersById.remove(ids[timer]);
  }

  @Override
  public void tick(IntConsumer fired) {
    wheel.poll(
        ++now,
        (unit, time, id) -> {
          fired.accept((int) timersById.remove(id));
          return true;
        },
        Integer.MAX_VALUE);
  }
}
