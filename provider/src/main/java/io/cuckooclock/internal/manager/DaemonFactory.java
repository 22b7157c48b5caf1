package io.cuckooclock.internal.manager;

import io.cuckooclock.internal.support.Log;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes daemon threads that inherit nothing from whichever thread happened to need one, as a
 * context class loader, a thread local, a thread group or an access control context could each pin
 * that application's classes.
 */
final class DaemonFactory implements ThreadFactory {
  private static final int FIRST_JDK_WITHOUT_ACCESS_CONTROL = 24;

  private final String role;
  private final AtomicInteger numbers = new AtomicInteger();
  private final Set<Thread> running = ConcurrentHashMap.newKeySet();

  DaemonFactory(String role) {
    this.role = role;
  }

  @Override
  @SuppressWarnings("removal") // Called only on the JDKs that still have it.
  public Thread newThread(Runnable task) {
    return Runtime.version().feature() < FIRST_JDK_WITHOUT_ACCESS_CONTROL
        ? AccessController.doPrivileged((PrivilegedAction<Thread>) () -> create(task))
        : create(task);
  }

  boolean includes(Thread thread) {
    return running.contains(thread);
  }

  /** Waits for the threads to end, until this time of {@link System#nanoTime}. */
  void awaitEnd(long deadline) throws InterruptedException {
    for (Thread thread : running) {
      if (thread != Thread.currentThread()) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    }
  }

  private Thread create(Runnable task) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    String name = "cuckooclock-" + role + "-" + numbers.incrementAndGet();
    var thread = new Thread(root, () -> run(task), name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    running.add(thread);
    return thread;
  }

  private void run(Runnable task) {
    try {
      task.run();
    } catch (Throwable failure) {
      Log.warn("a callback failed on a " + role + " thread", failure);
    } finally {
      running.remove(Thread.currentThread());
    }
  }
}
