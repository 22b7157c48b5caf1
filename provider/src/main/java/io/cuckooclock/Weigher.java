package io.cuckooclock;

/**
 * Replaces the built-in measurement of an entry's heap size. It is called on every write, from any
 * thread, with the objects that the cache will hold. If it throws, the write changes nothing. A
 * cache that is limited by entries never calls it.
 *
 * @param <K> the type of keys
 * @param <V> the type of values
 */
@FunctionalInterface
public interface Weigher<K, V> {
  /** Returns the bytes that the key and the value hold, at least 0. The cache adds its own. */
  long weigh(K key, V value);
}
