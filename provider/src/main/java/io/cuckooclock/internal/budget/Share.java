package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.eviction.NodeQueue;
import io.cuckooclock.internal.table.Entry;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One cache's page in the {@link Ledger}. All but {@link #overhead} changes under the budget's
 * lock.
 */
final class Share<K, V> {
  final Tenant<K, V> tenant;
  final int number;
  final boolean adaptive;
  final long fixedBytes;

  /** Bytes of the table's buckets and of guards, which change without the budget's lock. */
  final AtomicLong overhead = new AtomicLong();

  /** Expired entries that wait, still charged, for their event to be delivered. */
  final NodeQueue overdue = new NodeQueue();

  /** The part of the overdue entries' weight that writers have already taken for themselves. */
  long advanced;

  boolean notifying;
  boolean closed;
  long entries;
  long weight;
  long admissions;
  double hitsAtTwiceTheLimit;

  private long salt;

  Share(Tenant<K, V> tenant, int number, String name, boolean adaptive, long fixedBytes) {
    this.tenant = tenant;
    this.number = number;
    this.adaptive = adaptive;
    this.fixedBytes = fixedBytes;
    this.salt = scramble(name.hashCode());
  }

  /** The hash by which the shared history knows this cache's key. */
  long keyHash(int hash) {
    return scramble(salt + hash);
  }

  /** Disowns all of this cache's fingerprints, which then age out. */
  void changeSalt() {
    salt = scramble(salt);
  }

  /** For an entry that carries this share's number. */
  @SuppressWarnings("unchecked")
  Entry<K, V> own(Object entry) {
    return (Entry<K, V>) entry;
  }

  /** One step of SplitMix64. */
  private static long scramble(long bits) {
    bits += 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
