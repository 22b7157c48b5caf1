package io.cuckooclock.internal.cache;

import org.jspecify.annotations.Nullable;

/** A cache's tie to the same cache on other nodes. No method waits, or throws. */
public interface Coherence {
  /**
   * Told under the claim of each write, before its value is stored or refused.
   *
   * @return false if the value may be stale, so that the write must leave the key absent
   */
  boolean storing(Origin origin, Object key, @Nullable Object oldValue, Object value);

  /** Told under the claim of each removal of one key, also of an absent one. */
  void removed(Object key);

  /** The application has called {@code clear} or {@code removeAll()}. */
  void cleared();

  /**
   * A {@code get} or {@code getAll} on this thread has missed, and leaves loading to its caller.
   */
  default void missed(Object key) {}

  /** Whether {@link #read} must see every {@code get}. Asked once. */
  default boolean rewritesReads() {
    return false;
  }

  /** Returns what a {@code get} gives for the stored value. */
  default @Nullable Object read(Object key, @Nullable Object stored) {
    return stored;
  }

  /** The bytes held here for a stored key, which are charged to its entry. */
  default int overhead(Object key) {
    return 0;
  }

  /** An entry or a placeholder has joined the table. Told under its claim. */
  default void arrived(Object key) {}

  /** Pairs with {@link #arrived}, under the claim and with the same key object. */
  default void departed(Object key) {}
}
