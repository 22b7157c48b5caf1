package io.cuckooclock;

import java.time.Duration;
import java.util.function.Function;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * A cache with CuckooClock's additions, reached by {@link Cache#unwrap}. Not for users to
 * implement: it may gain methods.
 *
 * @param <K> the type of keys
 * @param <V> the type of values
 */
public interface CuckooClockCache<K, V> extends Cache<K, V> {
  /**
   * Returns the key's value, loading it with the function on a miss. Threads that miss the same key
   * wait for one load; no other key waits. The result is stored as a read-through load is: the
   * writer is not called.
   *
   * @return the value, or null if the function returned null, which stores nothing
   * @throws javax.cache.integration.CacheLoaderException if the function throws
   */
  @Nullable V get(K key, Function<? super K, ? extends @Nullable V> loader);

  /**
   * Stores the value as {@link #put(Object, Object)} does, with this lifetime instead of the one
   * that the expiry policy would give. Later reads and writes consult the policy as usual.
   *
   * @throws IllegalArgumentException if the lifetime is negative
   * @throws IllegalStateException if the cache is eternal, as its entries then have no room for a
   *     deadline
   */
  void put(K key, V value, Duration lifetime);

  /** Returns a snapshot of what this cache holds and has done. */
  Usage usage();

  /** Returns a live view of what the admission filter remembers. */
  AdmissionFilter<K> admissionFilter();

  /**
   * Removes every expired entry of this cache now, and calls its synchronous expiry listeners on
   * this thread. Only a cache with its own time source needs this.
   */
  void cleanUp();
}
