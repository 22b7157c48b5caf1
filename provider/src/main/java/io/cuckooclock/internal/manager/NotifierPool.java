package io.cuckooclock.internal.manager;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.cuckooclock.internal.events.Notifiers;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.table.DeadlockDetector;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run listeners. A few serve any number of listeners, which take turns. More start
 * only while tasks wait and none ends, so a stalled listener costs a thread and delays no other.
 */
final class NotifierPool implements Notifiers {
  private static final int USUAL_THREADS = 16;
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final DaemonFactory factory;
  private final Executor threads;
  private final Reaper.Alarm watchdog;

  @GuardedBy("this")
  private final Queue<Runnable> waiting = new ArrayDeque<>();

  @GuardedBy("this")
  private int workers;

  @GuardedBy("this")
  private boolean anyEnded;

  private volatile boolean crowded;

  /**
   * @param threads gives each task a thread of the factory at once
   */
  NotifierPool(DaemonFactory factory, Executor threads, Reaper reaper) {
    this.factory = factory;
    this.threads = threads;
    this.watchdog = reaper.alarm(this::growIfStalled);
  }

  @Override
  public synchronized void execute(Runnable task) {
    if (workers < USUAL_THREADS) {
      startWorker(task);
    } else {
      waiting.add(task);
      if (!crowded) {
        crowded = true;
        anyEnded = false;
        watchdog.ringWithin(STALL_NANOS);
      }
    }
  }

  @Override
  public boolean isCrowded() {
    return crowded;
  }

  @Override
  public boolean includesCurrentThread() {
    return factory.includes(Thread.currentThread());
  }

  @Override
  public @Nullable Thread lastBlockerOf(Thread thread) {
    return DeadlockDetector.lastBlockerOf(thread);
  }

  /** Drops the tasks that wait: their caches are closed. */
  synchronized void close() {
    waiting.clear();
    crowded = false;
    watchdog.cancel();
  }

  @GuardedBy("this")
  private void startWorker(Runnable first) {
    threads.execute(() -> work(first));
    workers++;
  }

  private void work(Runnable first) {
    for (Runnable task = first; task != null; task = next()) {
      try {
        task.run();
      } catch (Throwable failure) {
        Log.warn("a callback failed on a notifier thread", failure);
      }
    }
  }

  private synchronized @Nullable Runnable next() {
    anyEnded = true;
    Runnable task = waiting.poll();
    crowded = !waiting.isEmpty();
    if (task == null) {
      workers--;
    }
    return task;
  }

  /** Grows by a quarter, so that even thousands of stalled listeners are soon passed. */
  private synchronized void growIfStalled() {
    if (crowded) {
      watchdog.ringWithin(STALL_NANOS);
      for (int more = anyEnded ? 0 : workers / 4; more > 0 && !waiting.isEmpty(); more--) {
        startWorker(waiting.element());
        waiting.remove();
      }
      anyEnded = false;
      crowded = !waiting.isEmpty();
    }
  }
}
