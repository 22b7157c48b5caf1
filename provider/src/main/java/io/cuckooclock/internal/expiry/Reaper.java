package io.cuckooclock.internal.expiry;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that advances every wheel. Each budget has an {@link Alarm}, and the thread sleeps
 * until the earliest. Alarms ring in the order of their times, and none is set for the past, so a
 * task that asks to run again at once goes behind all that are waiting.
 *
 * <p>The thread starts when an alarm is set, and ends when none has been for a while. No task runs
 * under the reaper's lock, so an alarm may be set under any other lock.
 */
public final class Reaper {
  private static final Logger LOGGER = System.getLogger(Reaper.class.getName());
  private static final long UNSET = Long.MAX_VALUE;

  private final ThreadFactory threads;
  private final long keepAliveNanos;
  private final long origin = System.nanoTime();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final NavigableSet<Alarm> alarms =
      new TreeSet<>(
          Comparator.<Alarm>comparingLong(alarm -> alarm.time)
              .thenComparingLong(alarm -> alarm.ticket));

  /** Whether a thread serves the alarms. Written under the lock. */
  private volatile boolean running;

  private boolean released;
  private boolean startFailed;
  private long tickets;

  public Reaper(ThreadFactory threads) {
    this(threads, Duration.ofSeconds(5));
  }

  Reaper(ThreadFactory threads, Duration keepAlive) {
    this.threads = threads;
    this.keepAliveNanos = keepAlive.toNanos();
  }

  /** Returns an alarm that is not set. The task should be brief, as it holds up all others. */
  public Alarm alarm(Runnable task) {
    return new Alarm(task);
  }

  /** Ends the thread as soon as no alarm is set. Setting one starts it again. */
  public void release() {
    lock.lock();
    try {
      released = true;
      changed.signal();
    } finally {
      lock.unlock();
    }
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  /** A failure is not thrown at the write that set the alarm; the next request tries again. */
  private void startThread() {
    try {
      Thread thread = requireNonNull(threads.newThread(this::serve), "no thread was given");
      thread.setDaemon(true);
      thread.start();
      running = true;
      startFailed = false;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (!startFailed) {
        startFailed = true;
        warn("Cannot start the expiry thread; until it starts, writes free expired entries", e);
      }
    }
  }

  private void serve() {
    while (ringNext()) {
      // Each round has its own frame, so that the sleeping thread refers to no task.
    }
  }

  private boolean ringNext() {
    try {
      Alarm alarm = awaitAlarm();
      if (alarm == null) {
        return false;
      }
      alarm.task.run();
    } catch (Throwable e) {
      warn("Freeing expired entries failed; expiry goes on", e);
    }
    return true;
  }

  /** Unsets and returns the next alarm when its time has come, or null if the thread is to end. */
  private @Nullable Alarm awaitAlarm() {
    lock.lock();
    try {
      long idleLeft = keepAliveNanos;
      while (!alarms.isEmpty() || (idleLeft > 0 && !released)) {
        if (alarms.isEmpty()) {
          idleLeft = sleep(idleLeft);
          continue;
        }
        idleLeft = keepAliveNanos;
        long delay = alarms.first().time - now();
        if (delay <= 0) {
          Alarm alarm = alarms.first();
          alarm.unset();
          return alarm;
        }
        sleep(delay);
      }
      running = false;
      return null;
    } finally {
      lock.unlock();
    }
  }

  /** Returns the time left. An interrupt only wakes the thread, since all caches depend on it. */
  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  private long sleep(long nanos) {
    try {
      return changed.awaitNanos(nanos);
    } catch (InterruptedException e) {
      return nanos;
    }
  }

  private static void warn(String message, Throwable cause) {
    try {
      LOGGER.log(Logger.Level.WARNING, message, cause);
    } catch (Throwable ignored) {
      // Logging fails too when the heap is full, which is when expiry is needed most.
    }
  }

  /** A task's standing request to be run. Thread-safe, and usable any number of times. */
  public final class Alarm {
    private final Runnable task;

    /**
     * Written under the lock, and unset before the task runs: whoever sees a time here knows that a
     * whole run is still to come.
     */
    private volatile long time = UNSET;

    /** Orders alarms of equal times by arrival. */
    private long ticket;

    private Alarm(Runnable task) {
      this.task = task;
    }

    /** Has the task run once after this delay, or sooner if an earlier request stands. */
    public void ringWithin(long delayNanos) {
      long now = now();
      long requested = now + Math.min(Math.max(delayNanos, 0), UNSET - 1 - now);
      if (time <= requested && running) {
        return;
      }
      lock.lock();
      try {
        if (requested < time) {
          set(requested);
        }
        if (!running) {
          startThread();
        }
      } finally {
        lock.unlock();
      }
    }

    /** Withdraws the request, and with it the reaper's reference to the task. A run may go on. */
    public void cancel() {
      lock.lock();
      try {
        unset();
        if (alarms.isEmpty()) {
          changed.signal();
        }
      } finally {
        lock.unlock();
      }
    }

    private void set(long requested) {
      unset();
      time = requested;
      ticket = ++tickets;
      alarms.add(this);
      released = false;
      if (alarms.first() == this) {
        changed.signal();
      }
    }

    private void unset() {
      alarms.remove(this);
      time = UNSET;
    }
  }
}
