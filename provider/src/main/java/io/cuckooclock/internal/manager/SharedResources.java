package io.cuckooclock.internal.manager;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.settings.SharedBudgetSettings;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What managers share: the threads, the weigher, and each budget that several of them were given by
 * the same source. Threads and budgets live as long as a manager holds a lease on them.
 */
final class SharedResources {
  /** For every provider instance of this copy of the jar. */
  static final SharedResources STANDARD = new SharedResources(new Environment(null, true));

  /** One manager's hold on its shared budget and on the threads. */
  static final class Lease {
    final SharedBudgetSettings settings;
    final Budget budget;
    final ThreadPools threads;

    private Lease(SharedBudgetSettings settings, Budget budget, ThreadPools threads) {
      this.settings = settings;
      this.budget = budget;
      this.threads = threads;
    }
  }

  final boolean hibernateRules;
  final GraphWeigher weigher;
  final GraphCopier copier;

  /** One for all budgets, so that a manager can publish one time to all its caches. */
  final Ticker systemTicker = Ticker.system();

  private final @Nullable LongSupplier nanoTime;
  private final List<Lease> leases = new ArrayList<>();

  SharedResources(Environment environment) {
    nanoTime = environment.nanoTime();
    hibernateRules = environment.frameworkRules();
    var descriptions =
        hibernateRules ? Descriptions.standard() : Descriptions.without("org.hibernate.");
    weigher = new GraphWeigher(descriptions);
    copier = new GraphCopier(descriptions);
  }

  synchronized Lease acquire(SharedBudgetSettings settings) {
    ThreadPools threads = leases.isEmpty() ? new ThreadPools() : leases.get(0).threads;
    Budget budget = null;
    for (Lease other : leases) {
      if (other.settings.equals(settings)) {
        budget = other.budget;
      }
    }
    if (budget == null) {
      budget =
          newBudget(
              Limit.bytes(settings.bytes()),
              settings.eviction(),
              settings.optimizesTime(),
              null,
              threads);
    }
    var lease = new Lease(settings, budget, threads);
    leases.add(lease);
    return lease;
  }

  void release(Lease lease) {
    boolean last;
    synchronized (this) {
      last = leases.remove(lease) && leases.isEmpty();
    }
    if (last) {
      lease.threads.close();
    }
  }

  /** A budget that follows a time source, the cache's own or a test's, has no reaper. */
  Budget newBudget(
      Limit limit,
      Eviction eviction,
      boolean optimizesTime,
      @Nullable LongSupplier timeSource,
      ThreadPools threads) {
    LongSupplier source = timeSource != null ? timeSource : nanoTime;
    return source == null
        ? new Budget(
            limit, eviction, optimizesTime, LayoutSizes.INSTANCE, systemTicker, threads.reaper())
        : new Budget(
            limit, eviction, optimizesTime, LayoutSizes.INSTANCE, Ticker.following(source), null);
  }
}
