package io.cuckooclock.internal.loading;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.store.Batch;
import io.cuckooclock.internal.store.Batch.Part;
import io.cuckooclock.internal.store.CopyPolicy;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import io.cuckooclock.internal.support.Log;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Reads that may load. A key is claimed while it loads, so those who miss it together load once.
 */
public final class Loader<K, V> {
  /**
   * Past this, a cache's calls of {@code loadAll} queue, or a stalled loader would use up threads.
   */
  private static final int MOST_BACKGROUND_LOADS = 128;

  private final Store<K, V> store;
  private final Reader<K, V> reader;
  private final CopyPolicy<K, V> copyPolicy;
  private final @Nullable CacheLoader<K, V> loader;
  private final @Nullable Function<K, @Nullable V> readThrough;
  private final Executor background;

  public Loader(
      Store<K, V> store,
      @Nullable CacheLoader<K, V> loader,
      boolean readsThrough,
      Executor background) {
    this.store = store;
    this.reader = store.reader();
    this.copyPolicy = store.copyPolicy();
    this.loader = loader;
    this.readThrough = readsThrough && loader != null ? loader::load : null;
    this.background = new LimitedExecutor(background, MOST_BACKGROUND_LOADS);
  }

  /** Answers a {@code get} that has missed: by loading, if the cache reads through. */
  public @Nullable V onMiss(K key) {
    if (readThrough != null) {
      return load(key, readThrough);
    }
    reader.leaveToCaller(key);
    return null;
  }

  /**
   * Reads through for a caller that holds the key, and stores nothing. Null if there is no value.
   */
  public @Nullable V fetch(K key) {
    return readThrough == null ? null : call(key, readThrough);
  }

  /** Loads a key that the caller has just missed. */
  public @Nullable V load(K key, Function<? super K, ? extends @Nullable V> function) {
    if (reader.isOwnKey(key)) {
      return null;
    }
    copyPolicy.checkKey(key);
    try (Write<K, V> write = store.claim(key, Origin.LOAD)) {
      V present = write.current();
      if (present != null) {
        write.access();
        return copyPolicy.copyOut(present);
      }
      V loaded = call(key, function);
      if (loaded != null) {
        write.load(loaded);
      }
      return loaded;
    }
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
      } else if (!reader.isOwnKey(key)) {
        missing.add(key);
      }
    }
    if (!missing.isEmpty()) {
      loadTogether(missing, false, found);
    }
    return found;
  }

  public void loadInBackground(
      Set<K> keys, boolean replace, @Nullable CompletionListener listener) {
    if (loader == null) {
      complete(listener, null);
      return;
    }
    List<K> copies = keys.stream().map(copyPolicy::copyKey).toList();
    background.execute(() -> complete(listener, tryLoad(copies, replace)));
  }

  private @Nullable Exception tryLoad(List<K> keys, boolean replace) {
    try {
      loadTogether(
          replace ? keys : keys.stream().filter(key -> !reader.contains(key)).toList(),
          replace,
          null);
      return null;
    } catch (Exception e) {
      return e;
    } catch (Error e) {
      return new CacheLoaderException("loadAll of " + store + " failed: " + e, e);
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

  /**
   * @param results gets each key's value, if the caller wants them
   */
  private void loadTogether(Collection<K> keys, boolean replace, @Nullable Map<K, V> results) {
    store.requireOpen();
    keys.forEach(copyPolicy::checkKey);
    try (var batch = new Batch<>(store, Origin.LOAD)) {
      List<Part<K, V>> toLoad = new ArrayList<>();
      Set<K> keysToLoad = new LinkedHashSet<>();
      for (Part<K, V> part : batch.claim(keys)) {
        V present = part.write().current();
        if (present == null || replace) {
          toLoad.add(part);
          keysToLoad.add(part.key());
          continue;
        }
        if (results != null) {
          part.write().access();
          results.put(part.key(), copyPolicy.copyOut(present));
        }
        part.write().release();
      }
      Map<K, V> loaded = toLoad.isEmpty() ? Map.of() : callAll(keysToLoad);
      for (Part<K, V> part : toLoad) {
        V value = loaded.get(part.key());
        if (value != null && batch.attempt(() -> part.write().load(value)) && results != null) {
          results.put(part.key(), value);
        }
        part.write().release(); // so that later keys can evict it
      }
    }
  }

  private @Nullable V call(K key, Function<? super K, ? extends @Nullable V> function) {
    try {
      return function.apply(key);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  private Map<K, V> callAll(Collection<K> keys) {
    try {
      Map<K, V> loaded = requireNonNull(loader).loadAll(keys);
      return loaded == null ? Map.of() : loaded;
    } catch (Exception e) {
      throw failure(e);
    }
  }

  private CacheLoaderException failure(Exception cause) {
    return cause instanceof CacheLoaderException failure
        ? failure
        : new CacheLoaderException("the loader of " + store + " failed: " + cause, cause);
  }
}
