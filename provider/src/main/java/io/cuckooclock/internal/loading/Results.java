package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.copying.CopyException;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores the results of loads that ran without their key's claim, and ends those loads. No write
 * waits for such a load, so its result is dropped if a write has overtaken it.
 */
final class Results<K, V> {
  /** Past this, results that must wait for a key or a listener queue. */
  private static final int MOST_WAITING_THREADS = 128;

  private final Store<K, V> store;
  private final Loads<K, V> loads;
  private final Executor waiters;

  Results(Store<K, V> store, Loads<K, V> loads, Executor threads) {
    this.store = store;
    this.loads = loads;
    this.waiters = new LimitedExecutor(threads, MOST_WAITING_THREADS);
  }

  /** Waits for the key if need be. Throws what storing, or a synchronous listener, throws. */
  void store(Load<K, V> load, @Nullable V result, Keeper<K, V> keeper) {
    try {
      if (isWanted(load, result)) {
        try (Write<K, V> write = store.claim(load.key(), keeper.origin())) {
          keepAndEnd(write, load, result, keeper);
        }
      } else {
        loads.succeed(load, result, null);
      }
    } catch (Throwable failure) {
      loads.fail(load, failure);
      throw failure;
    }
  }

  /**
   * As {@link #store}, for a thread that must not wait, such as an event loop. What would wait for
   * a claim, a writer or a listener's queue is left to a loader thread.
   *
   * @param then told, once the load has ended, of what storing threw or else of null
   */
  void storeWithoutWaiting(
      Load<K, V> load,
      @Nullable V result,
      Keeper<K, V> keeper,
      Consumer<@Nullable Throwable> then) {
    Throwable failure = null;
    try {
      if (!isWanted(load, result)) {
        loads.succeed(load, result, null);
      } else if (!tryStore(load, result, keeper)) {
        V own = snapshot(result);
        waiters.execute(() -> then.accept(failureOfStoring(load, own, keeper)));
        return;
      }
    } catch (RejectedExecutionException closed) {
      loads.succeed(load, result, null);
    } catch (Throwable e) {
      loads.fail(load, e);
      failure = e;
    }
    then.accept(failure);
  }

  private boolean tryStore(Load<K, V> load, @Nullable V result, Keeper<K, V> keeper) {
    boolean callsWriter = keeper.origin() != Origin.LOAD && store.writesThrough();
    if (callsWriter || store.listeners().areFarBehind()) {
      return false;
    }
    Write<K, V> write = store.tryClaim(load.key(), keeper.origin());
    if (write == null) {
      return false;
    }
    try {
      keepAndEnd(write, load, result, keeper);
    } finally {
      write.release();
    }
    write.closeWithoutWaiting();
    return true;
  }

  private @Nullable Throwable failureOfStoring(
      Load<K, V> load, @Nullable V result, Keeper<K, V> keeper) {
    try {
      store(load, result, keeper);
      return null;
    } catch (Throwable failure) {
      return failure;
    }
  }

  /** The caller goes on with its result, and may change it before a loader thread stores it. */
  private @Nullable V snapshot(@Nullable V result) {
    try {
      return result == null ? null : store.copyPolicy().copy(result);
    } catch (CopyException leftToTheKeeper) {
      return result;
    }
  }

  /** Only spares a claim: {@link #keepAndEnd} asks again. */
  private boolean isWanted(Load<K, V> load, @Nullable V result) {
    return (result != null || load.replaces != null) && !store.isClosed() && loads.isCurrent(load);
  }

  /**
   * A write deregisters loads before its value is visible, so one may begin in between. It is
   * current, but finds a value that it was not meant to replace.
   */
  private void keepAndEnd(
      Write<K, V> write, Load<K, V> load, @Nullable V result, Keeper<K, V> keeper) {
    V stored = null;
    V present = write.current();
    if ((present == null || present == load.replaces) && loads.isCurrent(load)) {
      if (result == null) {
        write.dropCurrent();
      } else {
        stored = keep(write, load, result, keeper);
      }
      if (load.turn != null) {
        store.counters().loads().countRefresh();
      }
    }
    write.release();
    loads.succeed(load, result, stored);
  }

  /** Commits a load's result under its key's claim. Returns the cache's copy, if it kept one. */
  static <K, V> @Nullable V keep(
      Write<K, V> write, Load<K, V> load, V result, Keeper<K, V> keeper) {
    load.committing = true;
    try {
      keeper.keep(write, load.key(), result);
    } finally {
      load.committing = false;
    }
    return write.current();
  }
}
