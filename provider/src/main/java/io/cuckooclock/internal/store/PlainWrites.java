package io.cuckooclock.internal.store;

import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.ChargeKind;
import io.cuckooclock.internal.budget.ChargeResult;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * The one shortcut past {@link Write}: storing a value where there is nothing to copy, weigh, time,
 * count or tell. Of the seven steps only claim, commit and release are then left, and making a
 * {@code Write} would be up to a third of the work. At anything unusual, such as a mark or a
 * refusal, a {@code Write} takes over the claim.
 */
public final class PlainWrites<K, V> {
  private final WriteContext<K, V> context;
  private final boolean possible;

  PlainWrites(WriteContext<K, V> context) {
    this.context = context;
    this.possible =
        !context.budget().weighsBytes()
            && !context.writer().isEnabled()
            && !context.secondSighting();
  }

  /** Does a {@code put}, unless the key is claimed or the shortcut does not apply. */
  public boolean tryPut(K key, V value) {
    Entry<K, V> owned = applies() ? context.tryClaim(key, Table.hash(key), Origin.PUT) : null;
    if (owned == null) {
      return false;
    }
    if (!(owned.ownersValue() == null ? tryCreate(owned, value) : tryUpdate(owned, value))) {
      try (Write<K, V> write = toWrite(owned, Origin.PUT).see()) {
        write.put(key, value, Write.BY_POLICY);
      }
    }
    return true;
  }

  /**
   * Claims a key that has a value, if the shortcut applies so far. The caller must end the claim,
   * by {@link #tryUpdate}, {@link #toWrite} or {@link #abandon}.
   */
  public @Nullable Entry<K, V> tryClaimPresent(K key) {
    Entry<K, V> entry = applies() ? context.table().find(key, Table.hash(key)) : null;
    return entry != null && entry.tryClaim() ? entry : null; // one that nobody owns has a value
  }

  /** Replaces the value and releases the key, if the shortcut still applies. */
  public boolean tryUpdate(Entry<K, V> owned, V value) {
    if (!appliesTo(value)) {
      return false;
    }
    V old = owned.ownersValue();
    owned.setValue(value);
    owned.markHit();
    if (!tryRelease(owned)) {
      toWrite(owned, Origin.PUT).closeCommitted(old, ChargeResult.STORED);
    }
    return true;
  }

  /** Hands the claim to a {@code Write}, which the caller closes. */
  public Write<K, V> toWrite(Entry<K, V> owned, Origin origin) {
    return new Write<>(context, owned, origin, CounterStripe.UNTIMED);
  }

  /** Releases an entry that has a value. It mostly allocates nothing, as the heap may be full. */
  public void abandon(Entry<K, V> owned) {
    if (!owned.releaseIfUncontended()) {
      toWrite(owned, Origin.PUT).release();
    }
  }

  private boolean tryCreate(Entry<K, V> placeholder, V value) {
    if (!appliesTo(value)) {
      return false;
    }
    placeholder.setValue(value);
    ChargeResult result = charge(placeholder);
    if (result == ChargeResult.STORED && tryRelease(placeholder)) {
      context.afterWriting(); // an eviction listener may have fallen behind
    } else {
      toWrite(placeholder, Origin.PUT).closeCommitted(null, result);
    }
    return true;
  }

  /** A listener that has been registered since the claim may have read the old value. */
  private boolean tryRelease(Entry<K, V> owned) {
    return !context.listeners().hearAny() && owned.releaseIfUncontended();
  }

  private ChargeResult charge(Entry<K, V> owned) {
    Budget budget = context.budget();
    try {
      return budget.charge(context.account(), owned, 1, ChargeKind.OFFER, budget.timeIfNeeded());
    } catch (Throwable failure) {
      abandon(owned);
      throw failure;
    }
  }

  private boolean appliesTo(V value) {
    return applies() && context.interceptor().ignores(value);
  }

  private boolean applies() {
    return possible && context.reader().isDirect() && !context.listeners().hearAny();
  }
}
