package io.cuckooclock.internal.events;

import javax.cache.event.CacheEntryEvent;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/**
 * One change as one listener sees it. It holds the stored objects, which never change, and copies
 * each only if the listener asks for it.
 */
@SuppressWarnings("serial") // Serializable only because every EventObject is.
final class Event<K, V> extends CacheEntryEvent<K, V> {
  private final EventSource<K, V> origin;
  private final K storedKey;
  private final V storedValue;
  private final @Nullable V storedOldValue;
  private @Nullable K key;
  private @Nullable V value;
  private @Nullable V oldValue;

  /** For a removal or an expiry, both values are the one that went. */
  Event(EventSource<K, V> origin, EventType type, K key, V value, @Nullable V oldValue) {
    super(origin.cache(), type);
    this.origin = origin;
    this.storedKey = key;
    this.storedValue = value;
    this.storedOldValue = oldValue;
  }

  @Override
  public K getKey() {
    if (key == null) {
      key = origin.keys().apply(storedKey);
    }
    return key;
  }

  @Override
  public V getValue() {
    if (value == null) {
      value = origin.values().apply(storedValue);
    }
    return value;
  }

  @Override
  public @Nullable V getOldValue() {
    if (oldValue == null && storedOldValue != null) {
      oldValue = storedOldValue == storedValue ? getValue() : origin.values().apply(storedOldValue);
    }
    return oldValue;
  }

  @Override
  public boolean isOldValueAvailable() {
    return storedOldValue != null;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    if (!type.isInstance(this)) {
      throw new IllegalArgumentException("a cache event cannot be unwrapped to " + type.getName());
    }
    return type.cast(this);
  }
}
