package io.cuckooclock.guarantees;

import io.cuckooclock.CuckooClockConfiguration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import javax.cache.Cache;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/** The database behind a cache. It logs its calls, and fails to write the keys that it refuses. */
public final class Store<K, V> implements CacheLoader<K, V>, CacheWriter<K, V> {
  public final Map<K, V> rows = new ConcurrentHashMap<>();
  final Set<K> refused = ConcurrentHashMap.newKeySet();
  final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  volatile Runnable beforeLoad = () -> {};
  volatile Runnable beforeWrite = () -> {};

  record Call(String method, Object argument) {}

  CuckooClockConfiguration<K, V> readThrough(CuckooClockConfiguration<K, V> configuration) {
    return configuration.setCacheLoaderFactory(() -> this).setReadThrough(true);
  }

  public CuckooClockConfiguration<K, V> writeThrough(CuckooClockConfiguration<K, V> configuration) {
    return configuration.setCacheWriterFactory(() -> this).setWriteThrough(true);
  }

  @Override
  public V load(K key) {
    calls.add(new Call("load", key));
    beforeLoad.run();
    return rows.get(key);
  }

  @Override
  public Map<K, V> loadAll(Iterable<? extends K> keys) {
    Set<K> asked = new HashSet<>();
    keys.forEach(asked::add);
    calls.add(new Call("loadAll", asked));
    beforeLoad.run();
    Map<K, V> found = new HashMap<>();
    asked.forEach(key -> found.put(key, rows.get(key)));
    return found;
  }

  @Override
  public void write(Cache.Entry<? extends K, ? extends V> entry) {
    calls.add(new Call("write", Map.of(entry.getKey(), entry.getValue())));
    changeAll(new ArrayList<>(List.of(entry)), this::insert);
  }

  @Override
  public void writeAll(Collection<Cache.Entry<? extends K, ? extends V>> entries) {
    Map<K, V> batch = new HashMap<>();
    entries.forEach(entry -> batch.put(entry.getKey(), entry.getValue()));
    calls.add(new Call("writeAll", batch));
    changeAll(entries, this::insert);
  }

  @Override
  public void delete(Object key) {
    calls.add(new Call("delete", key));
    changeAll(new ArrayList<>(List.of(key)), this::drop);
  }

  @Override
  public void deleteAll(Collection<?> keys) {
    calls.add(new Call("deleteAll", Set.copyOf(keys)));
    changeAll(keys, this::drop);
  }

  private <T> void changeAll(Collection<T> batch, Predicate<T> change) {
    beforeWrite.run();
    batch.removeIf(change);
    if (!batch.isEmpty()) {
      throw new IllegalStateException("the store refuses " + batch.size() + " keys");
    }
  }

  private boolean insert(Cache.Entry<? extends K, ? extends V> entry) {
    if (refused.contains(entry.getKey())) {
      return false;
    }
    rows.put(entry.getKey(), entry.getValue());
    return true;
  }

  private boolean drop(Object key) {
    if (refused.contains(key)) {
      return false;
    }
    rows.remove(key);
    return true;
  }
}
