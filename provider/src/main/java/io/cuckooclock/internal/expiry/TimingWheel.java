package io.cuckooclock.internal.expiry;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hierarchical timing wheel, after Varghese and Lauck. Time is cut into ticks of about a
 * millisecond. A timer waits in the finest {@link Level} that reaches its deadline, cascades to
 * finer ones as that nears, and ends on the due list. Starting and stopping are O(1), and time in
 * which nothing happens is skipped, however long.
 *
 * <p>The textbook wheel cascades a slot when time enters it, which makes the slot's first timers
 * wait until all the others have moved. Here a level spans two slots of the level above, so a slot
 * cascades one whole slot ahead of time, in steps, and gives way to any more urgent slot.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The cursor is after neither the present nor the start of any occupied slot, and every slot
 *       is within its level's window from the cursor. So an index stands for one span of time.
 *   <li>A timer's deadline is read anew at every move, so none becomes due early.
 *   <li>No slot can be drained before {@code nextDrain}.
 * </ul>
 *
 * <p>Not thread-safe. Times are nanoseconds from 0, and never go back.
 */
public final class TimingWheel {
  private static final int TICK_BITS = 20;
  private static final long LAST_TICK = Long.MAX_VALUE >> TICK_BITS;
  private static final int DEPTHS = Level.depthFor(LAST_TICK, 0) + 1;
  private static final long NEVER = Long.MAX_VALUE;

  private final @Nullable Level[] levels = new Level[DEPTHS];
  private final Slot due = new Slot(-1, -1);
  private final int slotBytes;
  private final int levelBytes;
  private final long emptyBytes;

  /** The tick of the latest time that the wheel was told. */
  private long present;

  /** The tick at which the levels' windows begin. It trails the present while work is overdue. */
  private long cursor;

  private long nextDrain = NEVER;
  private long size;
  private long bytes;

  /** The heap size of an array. */
  @FunctionalInterface
  public interface ArrayBytes {
    long of(Class<?> elementType, int length);
  }

  public TimingWheel(ToLongFunction<Class<?>> instanceBytes, ArrayBytes arrayBytes) {
    slotBytes = (int) instanceBytes.applyAsLong(Slot.class);
    levelBytes = (int) Level.bytes(instanceBytes, arrayBytes);
    emptyBytes =
        instanceBytes.applyAsLong(TimingWheel.class)
            + arrayBytes.of(Level.class, DEPTHS)
            + slotBytes;
    bytes = emptyBytes;
  }

  /** Starts the timer by its deadline; one that is already started starts anew. */
  public void start(Timer timer) {
    stop(timer);
    targetOf(timer).append(timer, timer);
    size++;
  }

  /** Stops the timer, due or not. Does nothing if it is not started. */
  public void stop(Timer timer) {
    if (timer.nextTimer() == null) {
      return;
    }
    unlink(timer);
    if (--size == 0) {
      dropLevels();
    }
  }

  /** Whether no timer is started; due timers count until they are polled. */
  public boolean isEmpty() {
    return size == 0;
  }

  /**
   * Makes due the timers of the ticks that have wholly elapsed, and then cascades ahead of time.
   * Poll after every call: timers may be due long before the wheel has caught up.
   *
   * @param maxSteps how many timers it may move
   * @return whether it has caught up, so that nothing is left to move at this time
   */
  public boolean advance(long now, int maxSteps) {
    present = Math.max(present, now >> TICK_BITS);
    if (present < nextDrain) {
      cursor = present;
      return true;
    }
    int steps = maxSteps;
    for (Slot slot = seekUrgentSlot(); slot != null; slot = seekUrgentSlot()) {
      if (steps <= 0) {
        return false;
      }
      steps -= drain(slot, steps);
    }
    return true;
  }

  /**
   * Whether the last advance may have left overdue timers that are not yet due. If not, all that it
   * left is cascading ahead of time, which can wait.
   */
  public boolean isBehind() {
    return cursor < present;
  }

  /** Makes due every timer whose deadline is not after now, even in the unfinished tick. */
  public void collectCurrentTick(long now) {
    advance(now, Integer.MAX_VALUE);
    Level finest = levels[0];
    Slot slot = finest == null ? null : finest.slotAt(present);
    if (slot == null) {
      return;
    }
    for (Timer timer = slot.first(); timer != slot; ) {
      Timer next = requireNonNull(timer.nextTimer());
      if (timer.deadline() <= now) {
        unlink(timer);
        due.append(timer, timer);
      }
      timer = next;
    }
  }

  /** Stops and returns a due timer. Its deadline may have moved since it became due. */
  public @Nullable Timer pollDue() {
    if (due.isEmpty()) {
      return null;
    }
    Timer timer = due.first();
    stop(timer);
    return timer;
  }

  /**
   * The time before which {@link #advance} and {@link #pollDue} have no work, or {@code
   * Long.MAX_VALUE} if they never will. It may be past. Stopping a timer can leave it too early
   * until the wheel has advanced to it.
   */
  public long nextWake() {
    if (!due.isEmpty()) {
      return 0;
    }
    return nextDrain > LAST_TICK ? NEVER : nextDrain << TICK_BITS;
  }

  /** The heap held beyond the timers. Advancing changes it too, as slots open and close. */
  public long bytes() {
    return bytes;
  }

  /** The {@link #bytes} of a wheel with one timer, or with none. */
  public long leastBytes(boolean withTimer) {
    return emptyBytes + (withTimer ? levelBytes + slotBytes : 0);
  }

  /**
   * Brings the cursor and {@code nextDrain} up to date, and returns the slot that starts first of
   * those that can be drained.
   */
  private @Nullable Slot seekUrgentSlot() {
    Slot urgent = null;
    long urgentStart = NEVER;
    long earliestDrain = NEVER;
    for (Level level : levels) {
      if (level == null || level.isEmpty()) {
        continue;
      }
      long start = level.firstStart();
      long drainable = level.drainableFrom(start);
      earliestDrain = Math.min(earliestDrain, drainable);
      if (drainable <= present && start < urgentStart) {
        urgent = level.slotAt(start);
        urgentStart = start;
      }
    }
    // A slot that cannot be drained yet does not start before the present.
    cursor = Math.min(present, urgentStart);
    nextDrain = earliestDrain;
    return urgent;
  }

  /**
   * Places the slot's timers anew, which is never in the same slot, and returns how many. Writing a
   * link costs more than anything else here, because of the collector's barrier. So neighbours that
   * go to the same slot move as one run, which with equal lifetimes is nearly all of them.
   */
  private int drain(Slot slot, int maxSteps) {
    Timer runStart = slot.first();
    Timer runEnd = runStart;
    Slot runTarget = targetOf(runStart);
    Timer next = requireNonNull(runEnd.nextTimer());
    int steps = 1;
    for (; steps < maxSteps && next != slot; steps++) {
      Timer timer = next;
      next = requireNonNull(timer.nextTimer());
      Slot target = targetOf(timer);
      if (target != runTarget) {
        runTarget.append(runStart, runEnd);
        runStart = timer;
        runTarget = target;
      }
      runEnd = timer;
    }
    runTarget.append(runStart, runEnd);
    slot.cutBefore(next);
    if (slot.isEmpty()) {
      close(slot);
    }
    return steps;
  }

  private Slot targetOf(Timer timer) {
    long tick = timer.deadline() >> TICK_BITS;
    return tick < present ? due : slotFor(tick);
  }

  private Slot slotFor(long tick) {
    int depth = Level.depthFor(tick, cursor);
    Level level = levels[depth];
    if (level == null) {
      level = new Level(depth);
      levels[depth] = level;
      bytes += levelBytes;
    }
    Slot slot = level.slotAt(tick);
    if (slot == null) {
      slot = level.open(tick);
      bytes += slotBytes;
      nextDrain = Math.min(nextDrain, level.drainableFrom(tick));
    }
    return slot;
  }

  private void unlink(Timer timer) {
    Slot emptied = Slot.unlink(timer);
    if (emptied != null && emptied != due) {
      close(emptied);
    }
  }

  private void close(Slot slot) {
    requireNonNull(levels[slot.depth]).close(slot);
    bytes -= slotBytes;
  }

  /** Levels stay while any timer does, since the finer ones empty and fill all the time. */
  private void dropLevels() {
    bytes = emptyBytes;
    Arrays.fill(levels, null);
    nextDrain = NEVER;
  }
}
