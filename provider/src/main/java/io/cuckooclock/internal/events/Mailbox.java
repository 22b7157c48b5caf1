package io.cuckooclock.internal.events;

import io.cuckooclock.internal.budget.Backlog;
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
  /** What a queued event holds beside its key and values. */
  private static final int EVENT_BYTES = 128;

  private static final long CHECK_MILLIS = 100;

  /**
   * The threads in {@link #awaitRoom} of any mailbox, some of which may hold an outer call's key.
   */
  private static final Set<Thread> WAITING = ConcurrentHashMap.newKeySet();

  private record Delivery(Runnable action, long bytes) {}

  private final Notifiers notifiers;
  private final Backlog backlog;
  private final Runnable onCaughtUp;
  private final String description;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progress = lock.newCondition();
  private Queue<Delivery> deliveries = new ArrayDeque<>();
  private long queuedBytes;
  private boolean draining;
  private boolean closed;
  private @Nullable Thread drainer;

  /**
   * Set once the listener is behind, and cleared at half of that, so that waiting writers resume in
   * a batch.
   */
  private volatile boolean full;

  Mailbox(EventSource<?, ?> source, String description) {
    this.notifiers = source.notifiers();
    this.backlog = source.backlog();
    this.onCaughtUp = source.onCaughtUp();
    this.description = description;
  }

  void post(Runnable delivery, long bytes) {
    lock.lock();
    try {
      if (closed) {
        return;
      }
      deliveries.add(new Delivery(delivery, bytes + EVENT_BYTES));
      count(1, bytes + EVENT_BYTES);
      if (backlog.isBehind(deliveries.size(), queuedBytes)) {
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

  boolean isBehind() {
    return full;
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
      count(-deliveries.size(), -queuedBytes);
      deliveries.clear();
      progress.signalAll();
      lock.unlock();
    }
    onCaughtUp.run();
  }

  /**
   * If the listener waits for a key that a waiting writer holds, waiting on would be a deadlock.
   */
  private boolean drainerNeedsAWaitingThread() {
    Thread blocker = drainer == null ? null : notifiers.lastBlockerOf(drainer);
    return blocker != null && WAITING.contains(blocker);
  }

  private void drain() {
    for (Delivery delivery = next(false);
        delivery != null;
        delivery = next(notifiers.isCrowded())) {
      try {
        delivery.action.run();
      } catch (Throwable failure) {
        Log.warn(description + " failed", failure);
      }
      Thread.interrupted(); // a flag that one delivery leaves must not fail the next
    }
  }

  /** Returns null once the queue is empty, or if it has let other listeners have a turn first. */
  private @Nullable Delivery next(boolean othersWait) {
    boolean caughtUp = false;
    lock.lock();
    try {
      drainer = null;
      if (othersWait && !deliveries.isEmpty()) {
        draining = false; // if there is no thread, the next event tries again
        notifiers.execute(this::drain);
        draining = true;
        return null;
      }
      Delivery delivery = deliveries.poll();
      draining = delivery != null;
      if (delivery == null) {
        deliveries = new ArrayDeque<>(); // its array never shrinks
      } else {
        drainer = Thread.currentThread();
        count(-1, -delivery.bytes);
      }
      // A lone listener that has worked off half of its part has three times as much left.
      caughtUp = full && !backlog.isBehind(3L * deliveries.size(), 3 * queuedBytes);
      if (caughtUp || !draining) {
        full = false;
        progress.signalAll();
      }
      return delivery;
    } finally {
      lock.unlock();
      if (caughtUp) {
        onCaughtUp.run();
      }
    }
  }

  private void count(int events, long bytes) {
    queuedBytes += bytes;
    backlog.add(events, bytes);
  }
}
