package io.cuckooclock.internal.cache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.AdmissionFilter;
import io.cuckooclock.internal.table.Table;

/** The budget's history, as one cache's keys appear in it. */
final class FilterView<K> implements AdmissionFilter<K> {
  private final Store<K, ?> store;
  private final Reader<K, ?> reader;

  FilterView(Store<K, ?> store) {
    this.store = store;
    this.reader = store.reader;
  }

  @Override
  public boolean mightContain(K key) {
    requireNonNull(key, "a key must not be null");
    return reader.contains(key) || store.account.remembers(Table.hash(key));
  }

  @Override
  public long size() {
    return store.account.budget().read().filterSize();
  }

  @Override
  public long capacity() {
    return store.account.budget().read().filterCapacity();
  }
}
