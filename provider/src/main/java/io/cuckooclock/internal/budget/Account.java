package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.eviction.NodeQueue;
import io.cuckooclock.internal.table.Entry;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One cache's figures in a budget. To the cache it is only a handle. The budget's lock guards all
 * that is not volatile or atomic.
 */
public final class Account<K, V> {
  /** Stands for an equal part of what the caches without a reserve of their own share. */
  public static final long DEFAULT_RESERVE = -1;

  final Tenant<K, V> tenant;
  final int number;

  /** Whether a new entry must earn its place against a victim. */
  final boolean adaptive;

  /** Bytes of the table's buckets and of interceptors, which change without the budget's lock. */
  final AtomicLong overhead = new AtomicLong();

  /** Whether the overhead has grown since room was last made for it. */
  volatile boolean overheadUnpaid;

  /** Expired entries that wait, still charged, for their event to be delivered. */
  final NodeQueue overdue = new NodeQueue();

  /** The part of the overdue entries' weight that writers have been lent. */
  long lent;

  /** Whether the tenant knows that it has overdue entries. */
  volatile boolean notifying;

  /** The reserve that was set, or {@link #DEFAULT_RESERVE}. */
  final long reserve;

  /** The entries in the reserve, and the weight of those on their first round. */
  final NodeQueue reserved = new NodeQueue();

  long newWeight;
  long heldWeight;
  boolean closed;
  long entries;
  long weight;
  long admissions;
  double hitsAtTwiceTheLimit;

  private long salt;

  Account(Tenant<K, V> tenant, int number, String name, boolean adaptive, long reserve) {
    this.reserve = reserve;
    this.tenant = tenant;
    this.number = number;
    this.adaptive = adaptive;
    this.salt = scramble(name.hashCode());
  }

  /** Read without the lock, so it may lag. */
  public double hitsAtTwiceTheLimit() {
    return hitsAtTwiceTheLimit;
  }

  /** The hash by which the shared history knows this cache's key. */
  long keyHash(int hash) {
    return scramble(salt + hash);
  }

  /** After this no fingerprint in the history matches a key of this cache. */
  void changeSalt() {
    salt = scramble(salt);
  }

  /** For an entry that carries this account's number. */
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
