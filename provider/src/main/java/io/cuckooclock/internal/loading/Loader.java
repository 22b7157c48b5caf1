package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.CopyPolicy;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import java.util.function.Function;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/**
 * Loads for callers that wait. The first to miss a key runs its function under the key's claim, so
 * writes wait for it; the others join its load, and if that fails, one of them begins the next.
 */
public final class Loader<K, V> {
  private final Store<K, V> store;
  private final CopyPolicy<K, V> copyPolicy;
  private final Loads<K, V> loads;
  private final RefreshPacer<K, V> pacer;
  private final Results<K, V> results;

  Loader(Store<K, V> store, Loads<K, V> loads, RefreshPacer<K, V> pacer, Results<K, V> results) {
    this.store = store;
    this.copyPolicy = store.copyPolicy();
    this.loads = loads;
    this.pacer = pacer;
    this.results = results;
  }

  /** Loads a key that the caller has just missed. Null also if it is the caller's own key. */
  public @Nullable V load(
      K key, Function<? super K, ? extends @Nullable V> function, Keeper<K, V> keeper) {
    if (loads.isOwnKey(key)) {
      return null;
    }
    copyPolicy.checkKey(key);
    while (true) {
      Load<K, V> load = loads.create(key);
      var joined = loads.beginOrJoin(load);
      if (joined == null) {
        return run(load, function, keeper);
      }
      Load.Outcome<V> outcome = loads.await(joined);
      if (outcome != null) {
        return outcome.value() == null ? null : copyPolicy.copy(outcome.value());
      }
    }
  }

  /**
   * Answers a caller that has found this stored value due. One caller refreshes it on its own
   * thread, without the claim, and all others get the old value.
   */
  public @Nullable V refresh(
      K key, V old, Function<? super K, ? extends @Nullable V> function, Keeper<K, V> keeper) {
    RefreshPacer.Turn<K> turn =
        store.reader().isOwnKey(key) ? null : pacer.tryTake(key, RefreshPacer.HANG_NANOS);
    Load<K, V> load = turn == null ? null : loads.beginRefresh(turn);
    if (load == null) {
      return copyPolicy.copyOut(old);
    }
    try {
      return rerun(load, key, function, keeper);
    } catch (CacheEntryListenerException afterTheChange) {
      throw afterTheChange;
    } catch (RuntimeException failure) {
      V fallback = store.reader().peekKey(key); // the old one may have expired or been removed
      if (fallback == null) {
        throw failure;
      }
      return copyPolicy.copyOut(fallback);
    }
  }

  /** Runs a refresh that has begun, and ends it. */
  @Nullable V rerun(
      Load<K, V> load,
      K key,
      Function<? super K, ? extends @Nullable V> function,
      Keeper<K, V> keeper) {
    V result;
    try {
      result = load.run(function, key);
    } catch (Throwable failure) {
      loads.fail(load, failure);
      throw failure;
    }
    results.store(load, result, keeper);
    return result;
  }

  private @Nullable V run(
      Load<K, V> load, Function<? super K, ? extends @Nullable V> function, Keeper<K, V> keeper) {
    try (Write<K, V> write = claim(load, keeper)) {
      try {
        V present = write.current();
        if (present != null) {
          write.access();
          write.release();
          loads.cancel(load);
          return copyPolicy.copyOut(present);
        }
        V result = function.apply(load.key());
        V stored = result == null ? null : Results.keep(write, load, result, keeper);
        write.release();
        loads.succeed(load, result, stored);
        return result;
      } catch (Throwable failure) {
        try {
          write.release();
        } finally {
          loads.fail(load, failure);
        }
        throw failure;
      }
    }
  }

  /**
   * A caller that cannot have the key, say for an interrupt, leaves the load to those who joined.
   */
  private Write<K, V> claim(Load<K, V> load, Keeper<K, V> keeper) {
    try {
      return store.claim(load.key(), keeper.origin());
    } catch (Throwable failure) {
      loads.cancel(load);
      throw failure;
    }
  }
}
