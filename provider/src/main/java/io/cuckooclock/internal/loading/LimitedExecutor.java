package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.support.Log;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** Runs at most so many tasks at once on another executor, and queues the rest. */
final class LimitedExecutor implements Executor {
  private final Executor threads;
  private final Semaphore slots;
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

  LimitedExecutor(Executor threads, int limit) {
    this.threads = threads;
    this.slots = new Semaphore(limit);
  }

  @Override
  public void execute(Runnable task) {
    waiting.add(task);
    if (slots.tryAcquire()) {
      try {
        threads.execute(this::work);
      } catch (Throwable noThread) {
        waiting.remove(task);
        slots.release();
        throw noThread;
      }
    }
  }

  /** Looks again after freeing its slot, as a task that came just before found none. */
  private void work() {
    do {
      for (Runnable task; (task = waiting.poll()) != null; ) {
        run(task);
      }
      slots.release();
    } while (!waiting.isEmpty() && slots.tryAcquire());
  }

  private static void run(Runnable task) {
    try {
      task.run();
    } catch (Throwable failure) {
      Log.warn("a completion listener failed", failure);
    }
    Thread.interrupted(); // a flag that one task leaves must not fail the next
  }
}
