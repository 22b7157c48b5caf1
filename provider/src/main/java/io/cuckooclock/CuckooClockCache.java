package io.cuckooclock;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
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
   * writer is not called. If the value is due for refresh, one caller runs the function while the
   * others get the old value; so does that caller, if the function fails.
   *
   * @return the value, or null if the function returned null, which stores nothing
   * @throws javax.cache.integration.CacheLoaderException if the function throws
   */
  @Nullable V get(K key, Function<? super K, ? extends @Nullable V> loader);

  /**
   * Returns the key's value without waiting. On a miss, the first caller's function starts a load
   * on that caller's thread, and all who ask meanwhile share it. If the value is due for refresh,
   * all get the old one and one caller's function starts the refresh.
   *
   * <p>The result is stored as a read-through load is, on the thread that completes it, unless the
   * key was written or removed since. Each caller has a future and a copy of its own, and
   * cancelling one affects nobody else. A load that has not ended after a minute is replaced.
   *
   * @return a future of the value, or of null if the load gave null, which stores nothing. If the
   *     load fails, so does the future, with a {@link javax.cache.integration.CacheLoaderException}
   */
  CompletableFuture<V> getAsync(
      K key, Function<? super K, ? extends CompletionStage<? extends V>> loader);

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
