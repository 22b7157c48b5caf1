package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.table.Entry;
import org.jspecify.annotations.Nullable;

/** Work that is decided under the budget's lock and done after it: one link of a list. */
record PendingRemoval<K, V>(
    Cause cause, Tenant<K, V> tenant, Entry<K, V> entry, @Nullable PendingRemoval<?, ?> next) {

  enum Cause {
    EVICTED,
    EXPIRED,
    OVERDUE
  }

  /** Every entry in the list is claimed, so even running out of memory must not skip one. */
  static void completeAll(@Nullable PendingRemoval<?, ?> first) {
    for (PendingRemoval<?, ?> removal = first; removal != null; removal = removal.next) {
      try {
        removal.complete();
      } catch (Throwable failure) {
        completeAll(removal.next);
        throw failure;
      }
    }
  }

  private void complete() {
    if (cause == Cause.EVICTED) {
      tenant.discardEvicted(entry);
    } else if (cause == Cause.EXPIRED) {
      tenant.discardExpired(entry);
    } else {
      tenant.onOverdue();
    }
  }
}
