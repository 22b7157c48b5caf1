package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import org.jspecify.annotations.Nullable;

/** The read path. It claims no key, waits for no writer, and returns stored values uncopied. */
final class Reader<K, V> {
  private static final long TICK_NANOS = 1_000_000;

  private final Store<K, V> store;
  private final Table<K, V> table;
  private final Account<K, V> account;
  private final Ticker ticker;
  private final Counters counters;

  /**
   * Whether a hit needs no more than its bit set. One test in place of four makes {@code get} a
   * fifth faster, as the processor then overlaps more lookups.
   */
  private volatile boolean plain;

  private volatile boolean suspended;
  private volatile @Nullable Coherence rewriter;

  Reader(Store<K, V> store) {
    this.store = store;
    this.table = store.table;
    this.account = store.account;
    this.ticker = store.ticker;
    this.counters = store.counters;
    choosePath();
  }

  /** Has other nodes' changes applied to what {@link #get} returns. */
  synchronized void rewriteBy(Coherence coherence) {
    rewriter = coherence;
    choosePath();
  }

  /** Set while this node may have missed another's change. */
  synchronized void setSuspended(boolean suspended) {
    this.suspended = suspended;
    choosePath();
  }

  /** Whether a stored value must read as absent. */
  boolean withholds(V value) {
    return suspended && !store.guards.protects(value);
  }

  /** Reads the key as {@code get} does: as an access, counted as a hit or a miss. */
  @Nullable V get(K key) {
    CounterStripe stripe = counters.stripe();
    if (stripe == null) {
      return lookUp(key);
    }
    if (!stripe.allowsQuickRead()) {
      return lookUpAndTime(key, stripe);
    }
    V value = lookUp(key);
    stripe.countQuickRead(value != null);
    return value;
  }

  /** Notes a miss that the cache does not load, and that the caller's next put may thus fill. */
  void leaveToCaller(K key) {
    if (store.coherence != null) {
      store.coherence.missed(key);
    }
  }

  boolean contains(K key) {
    Entry<K, V> entry = table.find(key, Table.hash(key));
    return entry != null && peek(entry) != null;
  }

  /** Whether the caller is inside a callback for this key, so that loading it could never end. */
  boolean isOwnKey(K key) {
    Entry<K, V> entry = table.find(key, Table.hash(key));
    return entry != null && entry.isClaimedByCurrentThread();
  }

  /** The entry's live value, which this leaves as it is. */
  @Nullable V peek(Entry<K, V> entry) {
    V value = entry instanceof TimedEntry<K, V> timed ? readTimed(timed, false) : entry.value();
    return value == null || withholds(value) ? null : value;
  }

  /** The entry's live value, with a hit for the policy and an access for the expiry policy. */
  @Nullable V access(Entry<K, V> entry) {
    V value = entry instanceof TimedEntry<K, V> timed ? readTimed(timed, true) : entry.value();
    if (value == null || withholds(value)) {
      return null;
    }
    account.recordHit(entry);
    return value;
  }

  private void choosePath() {
    plain =
        !store.expiryCalculator.isTimed()
            && !account.ordersByHits()
            && !suspended
            && rewriter == null;
  }

  private @Nullable V lookUp(K key) {
    Entry<K, V> entry = table.find(key, Table.hash(key));
    if (!plain) {
      return rewrite(key, entry == null ? null : access(entry));
    }
    V value = entry == null ? null : entry.value();
    if (entry != null && value != null) {
      entry.markHit();
    }
    return value;
  }

  private @Nullable V lookUpAndTime(K key, CounterStripe stripe) {
    long start = stripe.startRead();
    V value = lookUp(key);
    stripe.countRead(value != null, start);
    return value;
  }

  private @Nullable V readTimed(TimedEntry<K, V> entry, boolean isAccess) {
    while (true) {
      long deadline = entry.deadline();
      V value = entry.value();
      if (value == null) {
        return null;
      }
      long now = ticker.now();
      if (deadline > now) {
        if (isAccess) {
          renew(entry, value, deadline, now);
        }
        return value;
      }
      if (entry.expireBy(now)) {
        return null;
      }
      // A writer or another reader has moved the deadline since.
    }
  }

  /** Applies the lifetime for an access to an entry that was live with this deadline. */
  void renew(TimedEntry<K, V> entry, V value, long deadline, long now) {
    long lifetime = store.expiryCalculator.onAccess();
    if (lifetime == ExpiryCalculator.UNCHANGED) {
      return;
    }
    long renewed = ExpiryCalculator.deadline(now, lifetime);
    if (renewed >= deadline) {
      // Skipping tiny extensions keeps a hot entry's cache line shared among its readers.
      if (renewed - deadline > Math.min(TICK_NANOS, lifetime >>> 4)) {
        entry.moveDeadline(deadline, renewed);
      }
    } else if (!store.guards.protects(value) && entry.moveDeadline(deadline, renewed)) {
      account.reschedule(entry, now);
    }
  }

  @SuppressWarnings("unchecked")
  private @Nullable V rewrite(K key, @Nullable V value) {
    Coherence coherence = rewriter;
    return coherence == null ? value : (V) coherence.read(key, value);
  }
}
