package io.cuckooclock.internal.store;

import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.budget.Audit;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.table.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.cache.Cache;

/** The engine's invariants, for caches that no thread is using and in which nothing is expiring. */
public final class Invariants {
  private Invariants() {}

  /** Give all caches of a budget together, and its sums and its limit are checked too. */
  public static void check(Cache<?, ?>... caches) {
    Map<Budget, Map<Account<?, ?>, List<Entry<?, ?>>>> budgets = new HashMap<>();
    for (Cache<?, ?> cache : caches) {
      WriteContext<?, ?> store = ((CuckooCache<?, ?>) cache).store().writeContext();
      Audit.settle(store.budget());
      budgets
          .computeIfAbsent(store.budget(), budget -> new HashMap<>())
          .put(store.account(), settledEntries(store));
    }
    budgets.forEach(Audit::check);
  }

  private static List<Entry<?, ?>> settledEntries(WriteContext<?, ?> store) {
    List<Entry<?, ?>> entries = new ArrayList<>();
    for (Entry<?, ?> entry : store.table()) {
      if (!entry.tryClaim() || entry.release() != null) {
        throw new AssertionError("the key " + entry.key + " is still claimed");
      }
      if (entry.value() == null) {
        throw new AssertionError("a placeholder is left for " + entry.key);
      }
      entries.add(entry);
    }
    return entries;
  }
}
