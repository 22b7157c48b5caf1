package io.cuckooclock;

/**
 * Replaces the built-in copying of values in a cache that stores by value. Keys are still copied
 * the built-in way. It is called from any thread. If it throws on a write, nothing changes.
 *
 * @param <V> the type of values
 */
@FunctionalInterface
public interface Copier<V> {
  /** Returns a value that shares no mutable state with the given one; never null. */
  V copy(V value);
}
