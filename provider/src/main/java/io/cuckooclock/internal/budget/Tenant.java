package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.stats.MissCost;
import io.cuckooclock.internal.table.Entry;

/** What a budget needs from a cache. No method runs a listener, waits or throws. */
public interface Tenant<K, V> {
  /** Whether expired entries must wait for {@link Budget#takeOverdue}. Asked under the lock. */
  boolean announcesExpiry();

  /** There are entries to take, and nobody is taking them. */
  void onOverdue();

  /** The limit has changed. */
  void onResize();

  /** Takes an evicted entry out of the table. It is uncharged, and the current thread owns it. */
  void removeEvicted(Entry<K, V> entry);

  /** As {@link #removeEvicted}, for an entry whose expiry nobody listens for. */
  void removeExpired(Entry<K, V> entry);

  /** What a miss of this cache costs. Asked under the lock. */
  MissCost missCost();
}
