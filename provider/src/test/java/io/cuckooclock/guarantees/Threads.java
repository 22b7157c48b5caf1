package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Runs parts of a test on other threads. Every wait is bounded, and only a failure sits it out. */
public final class Threads {
  private static final long PATIENCE_SECONDS = 60;

  private Threads() {}

  static Task<Void> start(Runnable action) {
    return call(Executors.callable(action, null));
  }

  static <T> Task<T> call(Callable<T> action) {
    var result = new FutureTask<>(action);
    var thread = new Thread(result, "test-task");
    thread.setDaemon(true);
    thread.start();
    return new Task<>(thread, result);
  }

  /** Lets the threads loose together, each with its number, and waits for all. */
  static void race(int threads, IntConsumer action) {
    var ready = new CountDownLatch(threads);
    List<Task<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int number = i;
      tasks.add(
          start(
              () -> {
                ready.countDown();
                await(ready);
                action.accept(number);
              }));
    }
    tasks.forEach(Task::join);
  }

  static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("the latch opens").isTrue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  /** Repeats the assertion until it holds, for outcomes that signal no latch. */
  public static void eventually(Runnable assertion) {
    long begin = System.nanoTime();
    while (true) {
      try {
        assertion.run();
        return;
      } catch (AssertionError e) {
        if (System.nanoTime() - begin > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
      }
    }
  }

  record Task<T>(Thread thread, FutureTask<T> result) {
    T join() {
      Throwable failure = failure();
      if (failure != null) {
        throw new AssertionError("the task failed", failure);
      }
      try {
        return result.get();
      } catch (InterruptedException | ExecutionException e) {
        throw new AssertionError(e);
      }
    }

    /** Waits for the end, and returns what the task threw, or null. */
    Throwable failure() {
      try {
        result.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        return null;
      } catch (ExecutionException e) {
        return e.getCause();
      } catch (InterruptedException | TimeoutException e) {
        var stuck = new AssertionError("the task is stuck here", e);
        stuck.setStackTrace(thread.getStackTrace());
        throw stuck;
      }
    }

    Task<T> awaitParked() {
      eventually(
          () ->
              assertThat(thread.getState()).isIn(Thread.State.WAITING, Thread.State.TIMED_WAITING));
      return this;
    }

    boolean isDone() {
      return result.isDone();
    }
  }

  /** Stops whoever runs it until it is opened. */
  static final class Gate implements Runnable {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    @Override
    public void run() {
      reached.countDown();
      try {
        // Unbounded, so that a test cannot pass by outwaiting its gate.
        opened.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    void awaitArrival() {
      await(reached);
    }

    void open() {
      opened.countDown();
    }
  }
}
