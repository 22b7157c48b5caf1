package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import org.jspecify.annotations.Nullable;

/**
 * Entries that one call has evicted or expired under the budget's lock, and takes out of their
 * caches once it has unlocked. They may belong to any cache of the budget.
 */
final class PendingRemovals {
  enum Cause {
    EVICTED,
    EXPIRED,
    /** The entry stays, and its cache is told that it has overdue entries. */
    OVERDUE
  }

  private @Nullable Removal<?, ?> first;

  boolean isEmpty() {
    return first == null;
  }

  /** Claims the entry. If it has an owner, that thread is left a mark and removes it instead. */
  <K, V> void add(Cause cause, Account<K, V> account, Entry<?, ?> entry) {
    var removal = new Removal<>(cause, account.tenant, account.own(entry), first);
    if (cause == Cause.OVERDUE || entry.claimOrMark(Mark.UNCHARGED)) {
      first = removal;
    }
  }

  /** Runs with no lock held. Each entry is claimed, so even running out of memory skips none. */
  void complete() {
    for (Removal<?, ?> removal; (removal = first) != null; ) {
      first = removal.next;
      try {
        removal.complete();
      } catch (Throwable failure) {
        complete();
        throw failure;
      }
    }
  }

  private record Removal<K, V>(
      Cause cause, Tenant<K, V> tenant, Entry<K, V> entry, @Nullable Removal<?, ?> next) {
    void complete() {
      if (cause == Cause.EVICTED) {
        tenant.removeEvicted(entry);
      } else if (cause == Cause.EXPIRED) {
        tenant.removeExpired(entry);
      } else {
        tenant.onOverdue();
      }
    }
  }
}
