package io.cuckooclock.internal.events;

import io.cuckooclock.internal.support.Log;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One asynchronous listener's deliveries, run in order by at most one notifier at a time.
 *
 * <p>Posting never waits, as the poster holds a key. The queue is bounded from outside: a writer
 * that has released its key calls {@link #awaitRoom}.
 */
final class Mailbox {
  static final int MOST_EVENTS = 4096;
  static final long MOST_BYTES = 16 << 20;

  private static final long CHECK_MILLIS = 100;

  /**
   * The threads in {@link #awaitRoom} of any mailbox, some of which may hold an outer call's key.
   */
  private static final Set<Thread> WAITING = ConcurrentHashMap.newKeySet();

  private record Delivery(Runnable action, long bytes) {}

  private final Notifiers notifiers;
  private final String description;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progress = lock.newCondition();
  private Queue<Delivery> deliveries = new ArrayDeque<>();
  private long queuedBytes;
  private boolean draining;
  private boolean closed;
  private @Nullable Thread drainer;

  /**
   * Set past either bound and cleared at half of both, so that waiting writers resume in a batch.
   */
  private volatile boolean full;

  Mailbox(Notifiers notifiers, String description) {
    this.notifiers = notifiers;
    this.description = description;
  }

  void post(Runnable delivery, long bytes) {
    lock.lock();
    try {
      if (closed) {
        return;
      }
      deliveries.add(new Delivery(delivery, bytes));
      queuedBytes += bytes;
      if (deliveries.size() > MOST_EVENTS || queuedBytes > MOST_BYTES) {
        full = true;
      }
      if (!draining) {
        notifiers.execute(this::drain);
        draining = true;
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits while the listener is far behind. An interrupt ends the wait, and is kept. */
  void awaitRoom() {
    if (!full || notifiers.includesCurrentThread()) {
      return;
    }
    WAITING.add(Thread.currentThread());
    lock.lock();
    try {
      while (full && !drainerNeedsAWaitingThread()) {
        var unused = progress.await(CHECK_MILLIS, TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      lock.unlock();
      WAITING.remove(Thread.currentThread());
    }
  }

  /** Delivers what it can until the deadline of {@link System#nanoTime}, and drops the rest. */
  void close(long deadline) {
    lock.lock();
    try {
      long remaining = deadline - System.nanoTime();
      while (draining && remaining > 0 && drainer != Thread.currentThread()) {
        remaining = progress.awaitNanos(remaining);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      closed = true;
      full = false;
      deliveries.clear();
      progress.signalAll();
      lock.unlock();
    }
  }

  /**
   * If the listener waits for a key that a waiting writer holds, waiting on would be a deadlock.
   */
  private boolean drainerNeedsAWaitingThread() {
    Thread blocker = drainer == null ? null : notifiers.lastBlockerOf(drainer);
    return blocker != null && WAITING.contains(blocker);
  }

  private void drain() {
    for (Delivery delivery = next(); delivery != null; delivery = next()) {
      try {
        delivery.action.run();
      } catch (Throwable failure) {
        Log.warn(description + " failed", failure);
      }
      Thread.interrupted(); // a flag that one delivery leaves must not fail the next
    }
  }

  private @Nullable Delivery next() {
    lock.lock();
    try {
      Delivery delivery = deliveries.poll();
      queuedBytes -= delivery == null ? 0 : delivery.bytes;
      draining = delivery != null;
      if (!draining) {
        deliveries = new ArrayDeque<>(); // its array never shrinks
      }
      drainer = draining ? Thread.currentThread() : null;
      if (!draining
          || (full && deliveries.size() <= MOST_EVENTS / 2 && queuedBytes <= MOST_BYTES / 2)) {
        full = false;
        progress.signalAll();
      }
      return delivery;
    } finally {
      lock.unlock();
    }
  }
}
