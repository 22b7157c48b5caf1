package io.cuckooclock.internal.cache;

import java.util.function.Predicate;

/**
 * What other nodes can do to a cache. Neither method waits, calls the writer or fires an event, and
 * each makes a write in flight commit to absent.
 */
public interface Replica {
  /** Drops each entry whose key has this hash code, with its fingerprint, unless it is spared. */
  void drop(int keyHashCode, Predicate<Object> sparesValue);

  void dropAll(Predicate<Object> sparesValue);
}
