package io.cuckooclock;

/**
 * Hears of entries that left to free space, and of refused writes, for which JCache has no event.
 * It is called asynchronously, one eviction at a time; what it throws is logged.
 *
 * @param <K> the type of keys
 * @param <V> the type of values
 */
@FunctionalInterface
public interface EvictionListener<K, V> {
  /** Receives the evicted entry, as a copy if the cache stores by value. */
  void onEviction(K key, V value);
}
