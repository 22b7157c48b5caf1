package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.cache.Batch.Part;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Reads that may load. A key is claimed while it loads, so those who miss it together load once.
 */
final class Loads<K, V> {
  /**
   * Past this, a cache's calls of {@code loadAll} queue, or a stalled loader would use up threads.
   */
  private static final int MOST_BACKGROUND_LOADS = 128;

  private final Store<K, V> store;
  private final Reader<K, V> reader;
  private final Executor background;

  Loads(Store<K, V> store, Executor background) {
    this.store = store;
    this.reader = store.reader;
    this.background = new LimitedExecutor(background, MOST_BACKGROUND_LOADS);
  }

  /** Loads a key that the caller has just missed. */
  @Nullable V load(K key, Function<? super K, ? extends @Nullable V> function) {
    if (reader.isOwnKey(key)) {
      return null;
    }
    store.copyPolicy.checkKey(key);
    try (Write<K, V> write = Write.open(store, key, Origin.LOAD)) {
      V present = write.current();
      if (present != null) {
        write.access();
        return store.copyPolicy.copy(present);
      }
      V loaded = store.backend.load(key, function);
      if (loaded != null) {
        write.load(loaded);
      }
      return loaded;
    }
  }

  Map<K, V> getAll(Set<K> keys) {
    Map<K, V> found = new HashMap<>();
    List<K> missing = new ArrayList<>();
    for (K key : keys) {
      V value = reader.get(key);
      if (value != null) {
        found.put(key, store.copyPolicy.copy(value));
      } else if (store.backend.readThrough() == null) {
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

  void loadInBackground(Set<K> keys, boolean replace, @Nullable CompletionListener listener) {
    if (!store.backend.hasLoader()) {
      complete(listener, null);
      return;
    }
    List<K> copies = keys.stream().map(store.copyPolicy::copyKey).toList();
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
      return new CacheLoaderException("loadAll of " + store.description + " failed: " + e, e);
    }
  }

  private void complete(@Nullable CompletionListener listener, @Nullable Exception failure) {
    if (listener == null) {
      if (failure != null) {
        Log.get().log(Level.WARNING, "loadAll of " + store.description + " failed", failure);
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
    keys.forEach(store.copyPolicy::checkKey);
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
          results.put(part.key(), store.copyPolicy.copy(present));
        }
        part.write().release();
      }
      Map<K, V> loaded = toLoad.isEmpty() ? Map.of() : store.backend.loadAll(keysToLoad);
      for (Part<K, V> part : toLoad) {
        V value = loaded.get(part.key());
        if (value != null && batch.attempt(() -> part.write().load(value)) && results != null) {
          results.put(part.key(), value);
        }
        part.write().release(); // so that later keys can evict it
      }
    }
  }
}
