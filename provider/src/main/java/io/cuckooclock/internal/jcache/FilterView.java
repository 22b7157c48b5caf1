package io.cuckooclock.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.AdmissionFilter;
import io.cuckooclock.internal.store.Store;

/** The budget's history, as one cache's keys appear in it. */
final class FilterView<K> implements AdmissionFilter<K> {
  private final Store<K, ?> store;

  FilterView(Store<K, ?> store) {
    this.store = store;
  }

  @Override
  public boolean mightContain(K key) {
    requireNonNull(key, "a key must not be null");
    return store.reader().contains(key) || store.remembers(key);
  }

  @Override
  public long size() {
    return store.budget().usage().filterSize();
  }

  @Override
  public long capacity() {
    return store.budget().usage().filterCapacity();
  }
}
