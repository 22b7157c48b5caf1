package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.CopyPolicy;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * One cache's reads that may load. It builds the parts, and is itself the way in for the standard's
 * calls and the vendor API, with the cache's loader or a caller's function.
 */
public final class Loading<K, V> {
  private final Store<K, V> store;
  private final Reader<K, V> reader;
  private final CopyPolicy<K, V> copyPolicy;
  private final Keeper<K, V> asLoaded = Keeper.asLoaded();
  private final RefreshPacer<K, V> pacer;
  private final Loads<K, V> loads;
  private final Loader<K, V> loader;
  private final AsyncLoader<K, V> asyncLoader;
  private final Tickets<K, V> tickets;
  private final @Nullable BulkLoader<K, V> bulkLoader;
  private final @Nullable Function<K, @Nullable V> readThrough;

  public Loading(
      Store<K, V> store,
      @Nullable CacheLoader<K, V> source,
      boolean readsThrough,
      Executor threads) {
    this.store = store;
    this.reader = store.reader();
    this.copyPolicy = store.copyPolicy();
    this.pacer = new RefreshPacer<>(store);
    this.loads = new Loads<>(store, pacer);
    var results = new Results<>(store, loads, threads);
    this.loader = new Loader<>(store, loads, pacer, results);
    this.asyncLoader = new AsyncLoader<>(store, loads, pacer, results);
    this.tickets = new Tickets<>(store, loads, pacer, results);
    this.bulkLoader = source == null ? null : new BulkLoader<>(store, loads, source, threads);
    this.readThrough =
        readsThrough && source != null ? LoaderFailures.wrapping(store, source::load) : null;
    store.intercept(loads);
    if (readThrough != null && store.lifetimes().refreshes()) {
      reader.refreshBy(
          new BackgroundRefresher<>(store, loads, pacer, loader, readThrough, threads));
    }
  }

  public Loader<K, V> loader() {
    return loader;
  }

  public AsyncLoader<K, V> asyncLoader() {
    return asyncLoader;
  }

  public Tickets<K, V> tickets() {
    return tickets;
  }

  public boolean readsThrough() {
    return readThrough != null;
  }

  /** Answers a {@code get} that has missed: by loading, if the cache reads through. */
  public @Nullable V onMiss(K key) {
    if (readThrough != null) {
      return loader.load(key, readThrough, asLoaded);
    }
    reader.leaveToCaller(key);
    return null;
  }

  public @Nullable V get(K key, Function<? super K, ? extends @Nullable V> function) {
    V fresh = reader.getIfFresh(key);
    if (fresh != null) {
      return copyPolicy.copyOut(fresh);
    }
    Function<K, @Nullable V> source = LoaderFailures.wrapping(store, function);
    V old = reader.getIfDue(key);
    if (old != null) {
      return loader.refresh(key, old, source, asLoaded);
    }
    store.counters().countUntimedRead(false);
    return loader.load(key, source, asLoaded);
  }

  public CompletableFuture<V> getAsync(
      K key, Function<? super K, ? extends CompletionStage<? extends V>> function) {
    return asyncLoader.get(key, LoaderFailures.wrappingAsync(store, function), asLoaded);
  }

  public Map<K, V> getAll(Set<K> keys) {
    Map<K, V> found = new HashMap<>();
    List<K> missing = new ArrayList<>();
    for (K key : keys) {
      V value = reader.get(key);
      if (value != null) {
        found.put(key, copyPolicy.copyOut(value));
      } else if (readThrough == null) {
        reader.leaveToCaller(key);
      } else if (!loads.isOwnKey(key)) {
        missing.add(key);
      }
    }
    if (bulkLoader != null && !missing.isEmpty()) {
      bulkLoader.load(missing, found);
    }
    return found;
  }

  public void loadAll(Set<K> keys, boolean replace, @Nullable CompletionListener listener) {
    if (bulkLoader == null) {
      complete(listener, null);
    } else {
      bulkLoader.loadInBackground(keys, replace, failure -> complete(listener, failure));
    }
  }

  /**
   * Reads through for a caller that holds the key, and stores nothing. Null if there is no value.
   */
  public @Nullable V fetch(K key) {
    if (readThrough == null) {
      return null;
    }
    Load<K, V> load = loads.beginAlone(key);
    try {
      V result = readThrough.apply(key);
      loads.succeed(load, result, null);
      return result;
    } catch (Throwable failure) {
      loads.fail(load, failure);
      throw failure;
    }
  }

  /** Called before a put with a lifetime of its own, which may make its value due at once. */
  public void beforePut(K key, long lifetime) {
    if (store.lifetimes().refreshes()) {
      pacer.pauseIfSoonDue(key, lifetime);
    }
  }

  private void complete(@Nullable CompletionListener listener, @Nullable Exception failure) {
    if (listener == null) {
      if (failure != null) {
        Log.warn("loadAll of " + store + " failed", failure);
      }
    } else if (failure == null) {
      listener.onCompletion();
    } else {
      listener.onException(failure);
    }
  }
}
