package io.cuckooclock.internal.store;

import io.cuckooclock.internal.events.Notifiers;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.support.Failures;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.table.Entry;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Removes a cache's expired entries by the write path, so that its listeners hear of them. It runs
 * on a notifier, never on the reaper, so a stalled listener delays only this cache's events. While
 * an asynchronous listener is behind it pauses, so that the entries stay charged and do not pile up
 * in that listener's queue.
 */
final class ExpiryNotifier<K, V> {
  /** How long {@link #cleanUp} waits for the notifier, whose listener may need the caller's key. */
  private static final long PATIENCE_SECONDS = 1;

  private final String cache;
  private final WriteContext<K, V> writes;
  private final Notifiers notifiers;

  /** Held while delivering, only so that {@link #cleanUp} returns with no event still under way. */
  private final ReentrantLock delivering = new ReentrantLock();

  private final AtomicBoolean paused = new AtomicBoolean();

  ExpiryNotifier(String cache, WriteContext<K, V> writes, Notifiers notifiers) {
    this.cache = cache;
    this.writes = writes;
    this.notifiers = notifiers;
  }

  void wake() {
    try {
      notifiers.execute(this::deliverInBackground);
    } catch (OutOfMemoryError noThread) {
      writes.budget().giveUpOverdue(writes.account());
      throw noThread;
    }
  }

  void resume() {
    if (paused.compareAndSet(true, false)) {
      wake();
    }
  }

  /** Expires all that is due, on this thread, and throws what a synchronous listener throws. */
  void cleanUp() {
    boolean locked = tryLock();
    try {
      writes.budget().reap(/* exactly= */ true);
      Failures.rethrow(deliverAll(false));
    } finally {
      if (locked) {
        delivering.unlock();
      }
    }
  }

  private void deliverInBackground() {
    Throwable failure;
    delivering.lock();
    try {
      failure = deliverAll(true);
    } catch (Throwable e) {
      writes.budget().giveUpOverdue(writes.account());
      throw e;
    } finally {
      delivering.unlock();
    }
    if (failure != null) {
      Log.warn("an expiry listener of " + cache + " failed", failure);
    }
  }

  private @Nullable Throwable deliverAll(boolean onNotifier) {
    Throwable failure = null;
    for (Entry<K, V> entry;
        !(onNotifier && pauseIfBehind())
            && (entry = writes.budget().takeOverdue(writes.account())) != null; ) {
      var write = new Write<>(writes, entry, Origin.SWEEP, CounterStripe.UNTIMED);
      try {
        write.expireCurrent();
      } finally {
        write.release();
      }
      failure = Failures.merge(failure, write.failure());
      if (onNotifier) {
        Thread.interrupted(); // a flag that one listener leaves must not fail the next
        if (notifiers.isCrowded()) {
          wake(); // behind the other caches' tasks
          break;
        }
      }
    }
    return failure;
  }

  private boolean pauseIfBehind() {
    if (!writes.listeners().isBehindOnExpiry()) {
      return false;
    }
    paused.set(true);
    if (!writes.listeners().isBehindOnExpiry()) {
      resume(); // it caught up before it could see the flag
    }
    return true;
  }

  private boolean tryLock() {
    try {
      return delivering.tryLock() || delivering.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
