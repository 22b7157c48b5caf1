package io.cuckooclock.internal.store;

import static io.cuckooclock.internal.copying.GraphCopier.NO_LIMIT;

import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.events.Listeners;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * What all {@link Write}s of one cache work with, and the steps that they share with its evictions.
 */
record WriteContext<K, V>(
    Table<K, V> table,
    Budget budget,
    Account<K, V> account,
    Reader<K, V> reader,
    CopyPolicy<K, V> copyPolicy,
    EntryWeigher<K, V> weigher,
    ExpiryCalculator lifetimes,
    WriteThrough<K, V> writer,
    Interceptor interceptor,
    Counters counters,
    Listeners<K, V> listeners,
    boolean secondSighting) {

  /** Claims the key's entry, or a new placeholder. Null if the key has an owner. */
  @Nullable Entry<K, V> tryClaim(K key, int hash, Origin origin) {
    Entry<K, V> entry = table.find(key, hash);
    if (entry == null) {
      return table.tryAdd(origin == Origin.MODIFY ? key : copyPolicy.copyKey(key), hash);
    }
    return entry.tryClaim() ? entry : null;
  }

  /**
   * The cache's own form of a caller's value, or null if that is too large to be stored and to be
   * worth making. A listener that runs later still has to see the value as it is now.
   */
  @Nullable V copyIn(K key, V value) {
    V copy = copyPolicy.copyIn(value, listeners.runLater() ? NO_LIMIT : weigher.copyLimit());
    return copy != null || weigher.weigh(key, value, 0, false) == EntryWeigher.TOO_HEAVY
        ? copy
        : copyPolicy.copyIn(value, NO_LIMIT);
  }

  /**
   * As {@link #unlink}, for an entry that may be charged. Even running out of memory ends its
   * claim.
   */
  void discard(Entry<K, V> entry) {
    try {
      budget.uncharge(account, entry);
    } finally {
      unlink(entry);
    }
  }

  /** Takes an uncharged entry that the current thread owns out of the table, ending the claim. */
  void unlink(Entry<K, V> entry) {
    try {
      interceptor.linked(entry.key, false);
    } finally {
      table.remove(entry);
    }
  }

  void reportEviction(K key, V value, int weight) {
    counters.countEviction();
    listeners.publishEviction(key, value, weight);
  }

  /**
   * What a call does once it holds no key: the reaper's work if there is none, and back-pressure.
   */
  void afterWriting() {
    reapIfNobodyDoes();
    listeners.awaitRoom();
  }

  void reapIfNobodyDoes() {
    if (budget.reaper() == null) {
      budget.reap(/* exactly= */ false);
      interceptor.cleanUp();
    }
  }
}
