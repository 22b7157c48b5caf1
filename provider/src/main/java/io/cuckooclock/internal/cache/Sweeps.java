package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.events.Failures;
import io.cuckooclock.internal.management.Tally;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import java.util.function.Predicate;

/** Removal of many entries without waiting for any: a claimed one is marked, for its owner. */
final class Sweeps<K, V> implements Replica {
  private final Store<K, V> store;

  Sweeps(Store<K, V> store) {
    this.store = store;
  }

  /** Empties the cache with no event, count or writer. */
  void clear() {
    store.guards.endAll();
    dropAll(value -> false);
  }

  /** Removes each entry with its event and count, for a cache that has no writer. */
  void removeAll() {
    store.guards.endAll();
    Throwable failure = null;
    for (Entry<K, V> entry : store.table) {
      if (entry.claimOrMark(Mark.REMOVED)) {
        try (Write<K, V> write = Write.adopt(store, entry, Origin.SWEEP, Tally.UNTIMED)) {
          write.commitRemoval();
        } catch (RuntimeException | Error e) {
          failure = Failures.merge(failure, e);
        }
      }
    }
    store.account.forgetAll();
    Failures.rethrow(failure);
  }

  @Override
  public void drop(int keyHashCode, Predicate<Object> sparesValue) {
    int hash = Table.mix(keyHashCode);
    for (Entry<K, V> entry : store.table.withHash(hash)) {
      drop(entry, sparesValue);
    }
    store.account.forget(hash);
  }

  @Override
  public void dropAll(Predicate<Object> sparesValue) {
    for (Entry<K, V> entry : store.table) {
      drop(entry, sparesValue);
    }
    store.account.forgetAll();
  }

  private void drop(Entry<K, V> entry, Predicate<Object> sparesValue) {
    V value = entry.value();
    if ((value == null || !sparesValue.test(value)) && entry.claimOrMark(Mark.CLEARED)) {
      store.account.uncharge(entry);
      store.unlink(entry);
    }
  }
}
