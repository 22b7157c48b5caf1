package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Write;

/** How the result of a load is stored. */
public interface Keeper<K, V> {
  /** As a loader's value: no put is counted, and the writer is not called. */
  static <K, V> Keeper<K, V> asLoaded() {
    return (write, key, result) -> write.putResult(key, result, Origin.LOAD);
  }

  /** What the key is claimed as. */
  default Origin origin() {
    return Origin.LOAD;
  }

  void keep(Write<K, V> write, K key, V result);
}
