package io.cuckooclock.internal.jcache;

import io.cuckooclock.internal.store.CacheEntry;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.table.Entry;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over live entries. {@code next} reads its entry afresh, and moves on if that has gone
 * since {@code hasNext}. Only if no live entry is left does it keep the promise of {@code hasNext}
 * with the value seen then.
 */
final class CacheIterator<K, V> implements Iterator<Cache.Entry<K, V>> {
  private record Sighting<K, V>(Entry<K, V> entry, V value) {}

  private final Store<K, V> store;
  private final Reader<K, V> reader;
  private final Consumer<K> remover;
  private final Iterator<Entry<K, V>> entries;
  private @Nullable Sighting<K, V> upcoming;
  private @Nullable K lastKey;

  CacheIterator(Store<K, V> store, Consumer<K> remover) {
    this.store = store;
    this.reader = store.reader();
    this.remover = remover;
    this.entries = reader.entries();
  }

  @Override
  public boolean hasNext() {
    if (upcoming == null) {
      upcoming = findLive();
    }
    return upcoming != null;
  }

  @Override
  public Cache.Entry<K, V> next() {
    Sighting<K, V> sighting = upcoming == null ? findLive() : upcoming;
    if (sighting == null) {
      throw new NoSuchElementException();
    }
    upcoming = null;
    long start = store.counters().startCall(false);
    V value;
    while ((value = reader.access(sighting.entry)) == null) {
      Sighting<K, V> later = findLive();
      if (later == null) {
        value = sighting.value;
        break;
      }
      sighting = later;
    }
    store.counters().countRead(true, start);
    lastKey = sighting.entry.key;
    return new CacheEntry<>(
        store.copyPolicy().copyKey(sighting.entry.key), store.copyPolicy().copyOut(value));
  }

  @Override
  public void remove() {
    K key = lastKey;
    if (key == null) {
      throw new IllegalStateException("remove() must follow next(), and only once");
    }
    lastKey = null;
    remover.accept(store.copyPolicy().copyKey(key));
  }

  private @Nullable Sighting<K, V> findLive() {
    while (entries.hasNext()) {
      Entry<K, V> entry = entries.next();
      V value = reader.peek(entry);
      if (value != null) {
        return new Sighting<>(entry, value);
      }
    }
    return null;
  }
}
