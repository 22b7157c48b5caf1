package io.cuckooclock.internal.cache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.cache.Batch.Part;
import io.cuckooclock.internal.events.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.cache.Cache;
import javax.cache.event.CacheEntryListenerException;

/**
 * {@code putAll} and {@code removeAll}. With a writer, it is called once and the keys that it took
 * are committed, even if it then fails. Without one they go key by key.
 */
final class BulkWrites<K, V> {
  private final Store<K, V> store;

  BulkWrites(Store<K, V> store) {
    this.store = store;
  }

  /** Takes over the map. */
  void putAll(Map<K, V> values) {
    if (!store.backend.writesThrough() || values.isEmpty()) {
      values.replaceAll((key, value) -> store.takeIn(value)); // a bad one changes nothing
      keyByKey(
          values.keySet(),
          Origin.PUT,
          (key, write) -> {
            write.stage(requireNonNull(values.get(key)), Write.BY_POLICY);
            write.commit(Origin.PUT);
          });
      return;
    }
    try (var batch = new Batch<>(store, Origin.PUT)) {
      List<Part<K, V>> parts = batch.claim(values.keySet());
      List<Cache.Entry<? extends K, ? extends V>> entries = new ArrayList<>();
      for (Part<K, V> part : parts) {
        V value = requireNonNull(values.get(part.key()));
        part.write().stage(store.takeIn(value), Write.BY_POLICY);
        entries.add(new CacheEntry<>(part.key(), value));
      }
      var unwritten = new LinkedHashSet<>(entries);
      boolean allWritten = batch.attempt(() -> store.backend.writeAll(unwritten));
      for (int i = 0; i < parts.size(); i++) {
        Write<K, V> write = parts.get(i).write();
        if (allWritten || !unwritten.contains(entries.get(i))) {
          batch.attempt(() -> write.commit(Origin.PUT));
        }
        write.release(); // so that later keys can evict it
      }
    }
  }

  void removeAll(Set<K> keys, Origin origin) {
    if (!store.backend.writesThrough() || keys.isEmpty()) {
      keyByKey(keys, origin, (key, write) -> write.commitRemoval());
      return;
    }
    try (var batch = new Batch<>(store, origin)) {
      List<Part<K, V>> parts = batch.claim(keys);
      var undeleted = new LinkedHashSet<>(keys);
      boolean allDeleted = batch.attempt(() -> store.backend.deleteAll(undeleted));
      for (Part<K, V> part : parts) {
        if (allDeleted || !undeleted.contains(part.key())) {
          part.write().commitRemoval();
        }
      }
    }
  }

  /** A listener fails after its key's change, so the other keys still get theirs. */
  private void keyByKey(Collection<K> keys, Origin origin, BiConsumer<K, Write<K, V>> change) {
    Throwable failure = null;
    for (K key : keys) {
      try (Write<K, V> write = Write.open(store, key, origin)) {
        change.accept(key, write);
      } catch (CacheEntryListenerException e) {
        failure = Failures.merge(failure, e);
      }
    }
    Failures.rethrow(failure);
  }
}
