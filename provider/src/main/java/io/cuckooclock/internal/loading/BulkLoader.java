package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.Batch;
import io.cuckooclock.internal.store.Batch.Part;
import io.cuckooclock.internal.store.CopyPolicy;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import org.jspecify.annotations.Nullable;

/** Calls a cache's loader for many keys at once, and holds all their claims meanwhile. */
final class BulkLoader<K, V> {
  /**
   * Past this, a cache's calls of {@code loadAll} queue, or a stalled loader would use up threads.
   */
  private static final int MOST_BACKGROUND_LOADS = 128;

  private final Store<K, V> store;
  private final CopyPolicy<K, V> copyPolicy;
  private final Loads<K, V> loads;
  private final Function<Collection<K>, @Nullable Map<K, V>> loader;
  private final Executor background;

  BulkLoader(Store<K, V> store, Loads<K, V> loads, CacheLoader<K, V> loader, Executor threads) {
    this.store = store;
    this.copyPolicy = store.copyPolicy();
    this.loads = loads;
    this.loader = LoaderFailures.wrapping(store, loader::loadAll);
    this.background = new LimitedExecutor(threads, MOST_BACKGROUND_LOADS);
  }

  /**
   * Loads the keys that a caller has missed. Those that others are loading are joined, and awaited
   * once this call holds no claim.
   */
  void load(List<K> missing, Map<K, V> found) {
    missing.forEach(copyPolicy::checkKey);
    for (List<K> left = missing; !left.isEmpty(); ) {
      List<Load<K, V>> own = new ArrayList<>();
      Map<K, Load.Joined<K, V>> others = new LinkedHashMap<>();
      try {
        for (K key : left) {
          Load<K, V> load = loads.create(key);
          load.waitsForOtherKeys = true;
          Load.Joined<K, V> joined = loads.beginOrJoin(load);
          if (joined == null) {
            own.add(load);
          } else {
            others.put(key, joined);
          }
        }
        if (!own.isEmpty()) {
          loadTogether(own, false, found);
        }
      } finally {
        cancelUnended(own);
      }
      left = awaitAll(others, found);
    }
  }

  /** No caller waits for these values, and there may be millions, so nobody can join. */
  void loadInBackground(Set<K> keys, boolean replace, Consumer<@Nullable Exception> then) {
    List<K> copies = keys.stream().map(copyPolicy::copyKey).toList();
    background.execute(() -> then.accept(tryLoad(copies, replace)));
  }

  private @Nullable Exception tryLoad(List<K> keys, boolean replace) {
    List<Load<K, V>> own = new ArrayList<>();
    try {
      store.requireOpen();
      for (K key : keys) {
        if (replace || !store.reader().contains(key)) {
          copyPolicy.checkKey(key);
          own.add(loads.beginAlone(key));
        }
      }
      loadTogether(own, replace, null);
      return null;
    } catch (Exception e) {
      return e;
    } catch (Error e) {
      return new CacheLoaderException("loadAll of " + store + " failed: " + e, e);
    } finally {
      cancelUnended(own);
    }
  }

  /** Returns the keys that the caller must load for itself after all. */
  private List<K> awaitAll(Map<K, Load.Joined<K, V>> others, Map<K, V> found) {
    List<K> left = new ArrayList<>();
    others.forEach(
        (key, joined) -> {
          Load.Outcome<V> outcome = loads.await(joined);
          if (outcome == null) {
            left.add(key);
          } else if (outcome.value() != null) {
            found.put(key, copyPolicy.copy(outcome.value()));
          }
        });
    return left;
  }

  /**
   * Ends the loads that succeed, once the batch has released all its claims.
   *
   * @param found gets each key's value, if the caller wants them
   */
  private void loadTogether(List<Load<K, V>> own, boolean replace, @Nullable Map<K, V> found) {
    List<Runnable> endings = new ArrayList<>();
    try (var batch = new Batch<>(store, Origin.LOAD)) {
      List<Part<K, V>> parts = batch.claim(own.stream().map(Load::key).toList());
      Map<Load<K, V>, Write<K, V>> toLoad = new LinkedHashMap<>();
      Set<K> keysToLoad = new LinkedHashSet<>();
      for (int i = 0; i < parts.size(); i++) {
        Load<K, V> load = own.get(i);
        load.waitsForOtherKeys = false;
        Write<K, V> write = parts.get(i).write();
        V present = write.current();
        if (present == null || replace) {
          toLoad.put(load, write);
          keysToLoad.add(load.key());
          continue;
        }
        if (found != null) {
          write.access();
          found.put(load.key(), copyPolicy.copyOut(present));
        }
        write.release();
        loads.deregister(load);
      }
      Map<K, V> loaded = toLoad.isEmpty() ? null : loader.apply(keysToLoad);
      toLoad.forEach(
          (load, write) -> {
            V result = loaded == null ? null : loaded.get(load.key());
            if (result == null) {
              endings.add(() -> loads.succeed(load, null, null));
            } else if (batch.attempt(() -> write.load(result))) {
              V stored = write.current();
              endings.add(() -> loads.succeed(load, result, stored));
              if (found != null) {
                found.put(load.key(), result);
              }
            }
            write.release(); // so that later keys can evict it
            loads.deregister(load); // or a later key's listener could wait for it
          });
      // Closing may wait for a listener, which may have joined one of these loads.
      endings.forEach(Runnable::run);
      endings.clear();
      cancelUnended(own);
    } finally {
      endings.forEach(Runnable::run);
    }
  }

  /** Their keys had values, or some key has failed; either way those who joined ask again. */
  private void cancelUnended(List<Load<K, V>> own) {
    own.stream().filter(load -> !load.hasEnded()).forEach(loads::cancel);
  }
}
