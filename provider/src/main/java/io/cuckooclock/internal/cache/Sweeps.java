package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.events.Failures;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import java.util.function.BiPredicate;

/** Removal of many entries without waiting for any: a claimed one is marked, for its owner. */
final class Sweeps<K, V> implements Replica {
  private final Store<K, V> store;

  Sweeps(Store<K, V> store) {
    this.store = store;
  }

  /** Empties the cache with no event, count or writer. */
  void clear() {
    store.guards.endAll();
    dropAll((key, value) -> false);
  }

  /** Removes each entry with its event and count, for a cache that has no writer. */
  void removeAll() {
    store.guards.endAll();
    Throwable failure = null;
    for (Entry<K, V> entry : store.table) {
      if (entry.claimOrMark(Mark.REMOVED)) {
        try (Write<K, V> write = Write.adopt(store, entry, Origin.SWEEP, CounterStripe.UNTIMED)) {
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
  public void drop(int keyHashCode, BiPredicate<Object, Object> spares) {
    int hash = Table.mix(keyHashCode);
    for (Entry<K, V> entry : store.table.withHash(hash)) {
      drop(entry, spares);
    }
    store.account.forget(hash);
  }

  @Override
  public void dropAll(BiPredicate<Object, Object> spares) {
    for (Entry<K, V> entry : store.table) {
      drop(entry, spares);
    }
    store.account.forgetAll();
  }

  @Override
  public void setSuspended(boolean suspended) {
    store.reader.setSuspended(suspended);
  }

  private void drop(Entry<K, V> entry, BiPredicate<Object, Object> spares) {
    // The claim comes first, or a write in flight over a spared value would escape.
    if (!entry.claimOrMark(Mark.CLEARED)) {
      return;
    }
    V value = entry.ownersValue();
    if (value != null && spares.test(entry.key, value)) {
      Write.releaseUnchanged(store, entry);
    } else {
      store.guards.end(entry.key);
      try {
        store.account.uncharge(entry); // may evict for the write buffer, and fail on another key
      } finally {
        store.unlink(entry);
      }
    }
  }
}
