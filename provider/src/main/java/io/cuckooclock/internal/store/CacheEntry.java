package io.cuckooclock.internal.store;

import io.cuckooclock.internal.support.Unwrapping;
import javax.cache.Cache;

/** A key and a value as an iterator or a writer gets them. Equal only to itself. */
public final class CacheEntry<K, V> implements Cache.Entry<K, V> {
  private final K key;
  private final V value;

  public CacheEntry(K key, V value) {
    this.key = key;
    this.value = value;
  }

  @Override
  public K getKey() {
    return key;
  }

  @Override
  public V getValue() {
    return value;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.unwrap(this, type, Cache.Entry.class);
  }

  @Override
  public String toString() {
    return key + "=" + value;
  }
}
