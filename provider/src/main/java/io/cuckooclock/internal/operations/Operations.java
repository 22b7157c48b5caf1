package io.cuckooclock.internal.operations;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.settings.ManagerSettings;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Log;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Supplier;

/**
 * What an operator can see of one manager and do to it. Nothing here creates a cache or calls a
 * writer, and each change is logged. Bad input is an {@link IllegalArgumentException}, and an
 * unknown cache a {@link NoSuchElementException}; neither quotes a key.
 */
public final class Operations {
  /** Our managers, which {@code unwrap} to this. */
  public interface Owner {
    Operations operations();
  }

  private final CuckooClockManager manager;
  private final ManagerSettings settings;
  private final Budget shared;
  private final Map<String, CuckooCache<?, ?>> open;
  private final Supplier<Usage.Invalidation> link;

  /** The map is the manager's own, of its open caches. */
  public Operations(
      CuckooClockManager manager,
      ManagerSettings settings,
      Budget shared,
      Map<String, CuckooCache<?, ?>> open,
      Supplier<Usage.Invalidation> link) {
    this.manager = manager;
    this.settings = settings;
    this.shared = shared;
    this.open = open;
    this.link = link;
  }

  /** Caches that share a budget are read at one moment, so that their bytes keep to it. */
  public Report report() {
    Usage.Invalidation state = link.get();
    List<CuckooCache<?, ?>> caches = List.copyOf(open.values());
    var usages = Store.usageOf(caches.stream().map(cache -> cache.store()).toList(), state);
    List<Report.Row> rows =
        caches.stream()
            .map(cache -> new Report.Row(cache, requireNonNull(usages.get(cache.store()))))
            .sorted(Comparator.comparing(Report.Row::name))
            .toList();
    List<UsageSnapshot> parts =
        new ArrayList<>(List.of(UsageSnapshot.empty(state), shared.usage()));
    parts.addAll(usages.values());
    long budget = shared.limit().amount();
    return new Report(budget, UsageSnapshot.sum(parts), settings.inForce(budget), rows);
  }

  /** Empties a cache, on all nodes. */
  public void clear(String name) {
    CuckooCache<?, ?> cache = find(name);
    cache.store().interceptor().operatorEvicts(null);
    cache.clear();
    log("cleared " + cache);
  }

  /** Removes a key or a Hibernate id on all nodes, and returns how many entries this one lost. */
  public long evict(String name, String key) {
    CuckooCache<?, ?> cache = find(name);
    long evicted = KeyEviction.evict(cache, key);
    log("evicted a key from " + cache);
    return evicted;
  }

  /** Sets this node's shared budget to a size as the settings write it, and returns its bytes. */
  public long resizeBudget(String size) {
    long bytes;
    try {
      bytes = ManagerSettings.parseBudget(size);
      manager.resizeBudget(bytes);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("the budget is unchanged: " + e.getMessage(), e);
    }
    log("set the shared budget of " + manager + " to " + Limit.describeBytes(bytes));
    return bytes;
  }

  private CuckooCache<?, ?> find(String name) {
    CuckooCache<?, ?> cache = open.get(name);
    if (cache == null) {
      throw new NoSuchElementException("there is no cache " + Text.quote(name) + " on this node");
    }
    return cache;
  }

  private static void log(String change) {
    Log.get().log(Level.INFO, "CuckooClock: an operator " + change);
  }
}
