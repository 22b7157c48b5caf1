package io.cuckooclock.internal.cache;

import java.util.function.BiPredicate;

/**
 * What other nodes can do to a cache. No method waits, calls the writer or fires an event. A drop
 * makes a write in flight commit to absent, whatever is spared.
 */
public interface Replica {
  /**
   * Drops each entry whose key has this hash code, with its fingerprint, unless the predicate
   * spares its key and value. It ends their guards, as a removal does.
   */
  void drop(int keyHashCode, BiPredicate<Object, Object> spares);

  void dropAll(BiPredicate<Object, Object> spares);

  /**
   * While set, every value but a lock reads as absent. It acts at once, where a sweep takes time.
   */
  void setSuspended(boolean suspended);
}
