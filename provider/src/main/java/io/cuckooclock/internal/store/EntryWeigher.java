package io.cuckooclock.internal.store;

import io.cuckooclock.Weigher;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.table.EntryKind;
import io.cuckooclock.internal.weighing.GraphWeigher;
import io.cuckooclock.internal.weighing.SharingDetector;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** What an entry is charged: 1 under a limit by entries, else the bytes of key, value and entry. */
final class EntryWeigher<K, V> {
  /** Heavier than any budget allows. */
  static final int TOO_HEAVY = Integer.MAX_VALUE;

  private final String cache;
  private final Budget budget;
  private final boolean inBytes;
  private final long entryBytes;
  private final GraphWeigher builtIn;
  private final @Nullable Weigher<? super K, ? super V> custom;
  private final SharingDetector sharing;
  private final AtomicBoolean warned = new AtomicBoolean();

  EntryWeigher(
      String cache,
      Budget budget,
      EntryKind kind,
      boolean byValue,
      GraphWeigher builtIn,
      @Nullable Weigher<? super K, ? super V> custom) {
    this.cache = cache;
    this.budget = budget;
    this.inBytes = budget.weighsBytes();
    this.entryBytes = budget.sizes().instance(kind.type());
    this.builtIn = builtIn;
    this.custom = custom;
    this.sharing = builtIn.detectorFor(cache, byValue);
  }

  /**
   * @param whole whether a value past the limit needs its real weight, as its event will be queued
   */
  int weigh(K key, V value, int extraBytes, boolean whole) {
    if (!inBytes) {
      return 1;
    }
    long room = (whole ? TOO_HEAVY : budget.maxWeight()) - entryBytes - extraBytes;
    long bytes = custom == null ? builtIn.weigh(key, value, room) : ask(custom, key, value);
    return bytes > room ? TOO_HEAVY : (int) (bytes + entryBytes + extraBytes);
  }

  /** The bytes past which a copy need not be finished. */
  long copyLimit() {
    return inBytes && custom == null ? budget.maxWeight() : GraphCopier.NO_LIMIT;
  }

  /** Looks for a large object that the caller's values all share, and are each charged for. */
  void observe(K key, V given, int weight) {
    if (inBytes && custom == null) {
      sharing.observe(key, given, Math.min(weight, budget.maxWeight()));
    }
  }

  void warnOfOversized(V value, int weight) {
    if (warned.compareAndSet(false, true)) {
      String cause =
          weight > budget.maxWeight() / 10
              ? "which does not fit in its budget; raise the budget, or cache smaller values"
              : "as its budget is used up by what cannot be evicted: some 3 KB for each cache, open"
                  + " transactions' locks, or entries that wait for an expiry listener; raise it";
      String message =
          "%s did not store a %s, %s. This is logged once; Usage.oversizedRefusals() counts all.";
      Log.warn(message.formatted(cache, value.getClass().getTypeName(), cause));
    }
  }

  private long ask(Weigher<? super K, ? super V> weigher, K key, V value) {
    long bytes;
    try {
      bytes = weigher.weigh(key, value);
    } catch (Exception e) {
      throw new CacheException("the weigher of " + cache + " failed; nothing was changed", e);
    }
    if (bytes < 0) {
      throw new CacheException(
          "the weigher of " + cache + " returned " + bytes + "; a weight is 0 or more bytes");
    }
    return bytes;
  }
}
