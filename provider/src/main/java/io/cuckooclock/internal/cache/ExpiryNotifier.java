package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.events.Failures;
import io.cuckooclock.internal.table.Entry;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Removes a cache's expired entries by the write path, so that its listeners hear of them. It runs
 * on a notifier, never on the reaper, so a stalled listener delays only this cache's events.
 */
final class ExpiryNotifier<K, V> {
  /** How long {@link #cleanUp} waits for the notifier, whose listener may need the caller's key. */
  private static final long PATIENCE_SECONDS = 1;

  private final Store<K, V> store;
  private final Executor notifiers;

  /** Held while delivering, only so that {@link #cleanUp} returns with no event still under way. */
  private final ReentrantLock delivering = new ReentrantLock();

  ExpiryNotifier(Store<K, V> store, Executor notifiers) {
    this.store = store;
    this.notifiers = notifiers;
  }

  void wake() {
    try {
      notifiers.execute(this::deliverInBackground);
    } catch (OutOfMemoryError noThread) {
      store.account.giveUpOverdue();
      throw noThread;
    }
  }

  /** Expires all that is due, on this thread, and throws what a synchronous listener throws. */
  void cleanUp() {
    boolean locked = tryLock();
    try {
      store.account.reap();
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
      store.account.giveUpOverdue();
      throw e;
    } finally {
      delivering.unlock();
    }
    if (failure != null) {
      Log.get()
          .log(Level.WARNING, "an expiry listener of " + store.description + " failed", failure);
    }
  }

  private @Nullable Throwable deliverAll(boolean onNotifier) {
    Throwable failure = null;
    for (Entry<K, V> entry; (entry = store.account.takeOverdue()) != null; ) {
      failure = Failures.merge(failure, Write.expire(store, entry));
      if (onNotifier) {
        Thread.interrupted(); // a flag that one listener leaves must not fail the next
      }
    }
    return failure;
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
