package io.cuckooclock.internal.store;

import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * The one shortcut past {@link Write}: replacing a value where there is nothing to copy, weigh,
 * time, count or tell. Of the seven steps only claim, commit and release are then left, and making
 * a {@code Write} would be up to a third of the work. Wherever it declines, it has changed nothing,
 * and a {@code Write} takes over.
 */
public final class InPlaceUpdates<K, V> {
  private final WriteContext<K, V> context;
  private final boolean possible;

  InPlaceUpdates(WriteContext<K, V> context, boolean byValue) {
    this.context = context;
    this.possible =
        !byValue
            && !context.budget().weighsBytes()
            && !context.lifetimes().isTimed()
            && !context.writer().isEnabled();
  }

  /** Does a {@code put}, unless the key is absent or claimed, or the shortcut does not apply. */
  public boolean tryPut(K key, V value) {
    Entry<K, V> owned = tryClaim(key);
    if (owned == null) {
      return false;
    }
    V stored;
    try {
      stored =
          context.copyPolicy().copy(value); // even by reference, a few kinds of value are copied
    } catch (Throwable failure) {
      toWrite(owned, Origin.PUT).release();
      throw failure;
    }
    if (!tryCommit(owned, stored)) {
      try (Write<K, V> write = toWrite(owned, Origin.PUT)) {
        write.put(key, value, Write.BY_POLICY);
      }
    }
    return true;
  }

  /**
   * Claims a key that has a value, if the shortcut applies so far. The caller must end the claim,
   * by {@link #tryCommit} or else {@link #toWrite}.
   */
  public @Nullable Entry<K, V> tryClaim(K key) {
    Entry<K, V> entry = applies() ? context.table().find(key, Table.hash(key)) : null;
    return entry != null && entry.tryClaim() ? entry : null; // one that nobody owns has a value
  }

  /** Stores the cache's own form of a value and releases the key, if the shortcut still applies. */
  public boolean tryCommit(Entry<K, V> owned, V value) {
    if (!applies() || !context.interceptor().ignores(value)) {
      return false;
    }
    owned.setValue(value);
    owned.markHit();
    if (!owned.releaseIfUncontended()) {
      toWrite(owned, Origin.PUT).closeUpdated();
    }
    return true;
  }

  /** Hands the claim to a {@code Write}, which the caller closes. */
  public Write<K, V> toWrite(Entry<K, V> owned, Origin origin) {
    return new Write<>(context, owned, origin, CounterStripe.UNTIMED);
  }

  private boolean applies() {
    return possible && context.reader().isDirect() && !context.listeners().hearAny();
  }
}
