package io.cuckooclock.internal.store;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.store.Batch.Part;
import io.cuckooclock.internal.support.Failures;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.cache.Cache;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/**
 * {@code putAll} and {@code removeAll}. With a writer, it is called once and the keys that it took
 * are committed, even if it then fails. Without one they go key by key.
 */
public final class BulkWrites<K, V> {
  private final Store<K, V> store;
  private final WriteContext<K, V> cache;

  public BulkWrites(Store<K, V> store) {
    this.store = store;
    this.cache = store.writeContext();
  }

  public void putAll(Map<K, V> values) {
    if (!cache.writer().isEnabled() || values.isEmpty()) {
      // All are copied first, so that a bad one changes nothing.
      var copies = new IdentityHashMap<K, @Nullable V>(values.size());
      values.forEach((key, value) -> copies.put(key, cache.copyIn(key, value)));
      keyByKey(
          values.keySet(),
          Origin.PUT,
          (key, write) -> {
            write.stage(requireNonNull(values.get(key)), copies.get(key), Write.BY_POLICY);
            write.commit(Origin.PUT);
          });
      return;
    }
    try (var batch = new Batch<>(store, Origin.PUT)) {
      List<Part<K, V>> parts = batch.claim(values.keySet());
      List<Cache.Entry<? extends K, ? extends V>> entries = new ArrayList<>();
      for (Part<K, V> part : parts) {
        V value = requireNonNull(values.get(part.key()));
        part.write().stage(value, cache.copyIn(part.key(), value), Write.BY_POLICY);
        entries.add(new CacheEntry<>(part.key(), value));
      }
      var unwritten = new LinkedHashSet<>(entries);
      boolean allWritten = batch.attempt(() -> cache.writer().writeAll(unwritten));
      for (int i = 0; i < parts.size(); i++) {
        Write<K, V> write = parts.get(i).write();
        if (allWritten || !unwritten.contains(entries.get(i))) {
          batch.attempt(() -> write.commit(Origin.PUT));
        }
        write.release(); // so that later keys can evict it
      }
    }
  }

  public void removeAll(Set<K> keys) {
    removeAll(keys, Origin.MODIFY);
  }

  /** Empties the cache, with each entry's event and count. */
  public void removeAll() {
    try {
      cache.interceptor().beforeClear();
      if (cache.writer().isEnabled()) {
        removeAll(liveKeys(), Origin.SWEEP);
        cache.budget().forgetAll(cache.account());
      } else {
        removeAllWithoutWaiting();
      }
    } finally {
      store.announceClear();
    }
  }

  private void removeAllWithoutWaiting() {
    Throwable failure = null;
    for (Entry<K, V> entry : cache.table()) {
      if (entry.claimOrMark(Mark.REMOVED)) {
        long start = cache.counters().startCall(true);
        try (var write = new Write<>(cache, entry, Origin.SWEEP, start).see()) {
          write.commitRemoval();
        } catch (RuntimeException | Error e) {
          failure = Failures.merge(failure, e);
        }
      }
    }
    cache.budget().forgetAll(cache.account());
    Failures.rethrow(failure);
  }

  private Set<K> liveKeys() {
    Set<K> keys = new LinkedHashSet<>();
    for (Entry<K, V> entry : cache.table()) {
      V value = cache.reader().peekEvenIfHidden(entry);
      if (value == null) {
        continue; // a value that arrives from now on is put after this call
      }
      if (cache.reader().hides(value)) {
        store.drop(entry); // or it would return when reads resume
      } else {
        keys.add(cache.copyPolicy().copyKey(entry.key));
      }
    }
    return keys;
  }

  private void removeAll(Set<K> keys, Origin origin) {
    if (!cache.writer().isEnabled() || keys.isEmpty()) {
      keyByKey(keys, origin, (key, write) -> write.commitRemoval());
      return;
    }
    try (var batch = new Batch<>(store, origin)) {
      List<Part<K, V>> parts = batch.claim(keys);
      var undeleted = new LinkedHashSet<>(keys);
      boolean allDeleted = batch.attempt(() -> cache.writer().deleteAll(undeleted));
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
      try (Write<K, V> write = store.claim(key, origin)) {
        change.accept(key, write);
      } catch (CacheEntryListenerException e) {
        failure = Failures.merge(failure, e);
      }
    }
    Failures.rethrow(failure);
  }
}
