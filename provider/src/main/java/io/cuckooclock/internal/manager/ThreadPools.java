package io.cuckooclock.internal.manager;

import io.cuckooclock.internal.events.Notifiers;
import io.cuckooclock.internal.expiry.Reaper;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The provider's threads. Each starts on demand, and ends when idle or on {@link #close}. */
final class ThreadPools {
  private static final long IDLE_SECONDS = 5;
  private static final long CLOSING_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final DaemonFactory reaperThreads = new DaemonFactory("reaper");
  private final DaemonFactory notifierThreads = new DaemonFactory("notifier");
  private final DaemonFactory loaderThreads = new DaemonFactory("loader");
  private final Reaper reaper = new Reaper(reaperThreads);
  private final ThreadPoolExecutor notifiers = unboundedPool(notifierThreads);
  private final ThreadPoolExecutor loaders = unboundedPool(loaderThreads);

  private final NotifierPool notifierPool = new NotifierPool(notifierThreads, notifiers, reaper);

  ThreadPools() {
    notifiers.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  Reaper reaper() {
    return reaper;
  }

  Notifiers notifiers() {
    return notifierPool;
  }

  Executor loaders() {
    return loaders;
  }

  /** Waits briefly, so that a container which looks for leaked threads next finds none. */
  void close() {
    notifierPool.close();
    reaper.release();
    notifiers.shutdown();
    loaders.shutdown();
    long deadline = System.nanoTime() + CLOSING_NANOS;
    try {
      reaperThreads.awaitEnd(deadline);
      notifierThreads.awaitEnd(deadline);
      loaderThreads.awaitEnd(deadline);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** With a bound, a task that blocks would hold up other caches' tasks. */
  private static ThreadPoolExecutor unboundedPool(ThreadFactory threads) {
    return new ThreadPoolExecutor(
        0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), threads);
  }
}
