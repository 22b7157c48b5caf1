package io.cuckooclock.internal.cache;

import org.jspecify.annotations.Nullable;

/** A cache's tie to the same cache on other nodes. No method waits, or throws. */
public interface Coherence {
  /** Whether {@link #read} must see every {@code get}. Asked once. */
  boolean rewritesReads();

  /** Returns what a {@code get} gives for the stored value. */
  @Nullable Object read(Object key, @Nullable Object stored);

  /** A {@code get} or {@code getAll} on this thread has missed the key. */
  void missed(Object key);

  /** Asked under the claim, before a value is stored. A refused write leaves the key absent. */
  boolean permits(Origin origin, Object key, @Nullable Object oldValue, Object value);

  /**
   * Told under the claim of each write, stored or not, and of each removal, also of an absent key.
   *
   * @param value null for a removal
   */
  void committed(Origin origin, Object key, @Nullable Object oldValue, @Nullable Object value);

  /** The application has called {@code clear} or {@code removeAll()}. */
  void cleared();

  /** The bytes held here for a stored key, which are charged to its entry. */
  int overhead(Object key);

  /** An entry or a placeholder has joined the table. Told under its claim. */
  void arrived(Object key);

  /** Pairs with {@link #arrived}, under the claim and with the same key object. */
  void departed(Object key);
}
