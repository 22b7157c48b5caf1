package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.table.Table;
import org.jspecify.annotations.Nullable;

/** A key with its hash at one moment, so that even one which changes can be taken out of a map. */
final class LoadKey<K> {
  final K key;
  final int hash;

  LoadKey(K key) {
    this(key, Table.hash(key));
  }

  LoadKey(K key, int hash) {
    this.key = key;
    this.hash = hash;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof LoadKey<?> other
        && hash == other.hash
        && (key == other.key || key.equals(other.key));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
