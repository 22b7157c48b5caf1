package io.cuckooclock.internal.cache;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Capacity;
import io.cuckooclock.internal.budget.Reading;
import io.cuckooclock.internal.stats.Beans;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.stats.Managed;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.stats.UsageSnapshot.BudgetFigures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** What a cache shows of itself: its usage, its configuration and its MXBeans. */
public final class Monitoring<K, V> implements Managed {
  private final String name;
  private final Store<K, V> store;
  private final CacheContext context;
  private final LiveConfiguration<K, V> configuration;
  private volatile boolean managementEnabled;
  private boolean closed;

  Monitoring(
      String name, Store<K, V> store, CacheContext context, CuckooClockConfiguration<K, V> fixed) {
    this.name = name;
    this.store = store;
    this.context = context;
    this.configuration = new LiveConfiguration<>(fixed, store, this);
  }

  /** A budget's figures, in the form that usage keeps them. */
  public static Map<Long, BudgetFigures> figuresOf(Budget budget) {
    Reading.Shared shared = budget.read();
    long bytes = shared.unit() == Capacity.Unit.BYTES ? shared.limit() : 0;
    return Map.of(
        shared.number(),
        new BudgetFigures(
            bytes, shared.filterBytes(), shared.filterSize(), shared.filterCapacity()));
  }

  /** The usage of each cache. Those that share a budget are read at one moment. */
  public static List<UsageSnapshot> usageOf(Collection<BaseCache<?, ?>> caches) {
    Map<Budget, List<BaseCache<?, ?>>> byBudget = new HashMap<>();
    for (BaseCache<?, ?> cache : caches) {
      byBudget.computeIfAbsent(cache.store.account.budget(), key -> new ArrayList<>()).add(cache);
    }
    List<UsageSnapshot> usages = new ArrayList<>();
    for (List<BaseCache<?, ?>> sharing : byBudget.values()) {
      List<Account<?, ?>> accounts = new ArrayList<>();
      sharing.forEach(cache -> accounts.add(cache.store.account));
      List<Reading> readings = Account.readTogether(accounts);
      for (int i = 0; i < sharing.size(); i++) {
        usages.add(sharing.get(i).monitoring().usage(readings.get(i)));
      }
    }
    return usages;
  }

  public synchronized void setStatisticsEnabled(boolean enabled) {
    if (!closed && enabled != store.counters.isStatisticsEnabled()) {
      store.counters.setStatisticsEnabled(enabled);
      show(Beans.Kind.STATISTICS, enabled);
    }
  }

  public synchronized void setManagementEnabled(boolean enabled) {
    if (!closed && enabled != managementEnabled) {
      managementEnabled = enabled;
      show(Beans.Kind.CONFIGURATION, enabled);
    }
  }

  boolean isManagementEnabled() {
    return managementEnabled;
  }

  synchronized void close() {
    closed = true;
    if (managementEnabled || store.counters.isStatisticsEnabled()) {
      for (Beans.Kind kind : Beans.Kind.values()) {
        Beans.show(kind, context.manager().getURI(), name, this, false);
      }
    }
  }

  @Override
  public Counters counters() {
    return store.counters;
  }

  @Override
  public LiveConfiguration<K, V> configuration() {
    return configuration;
  }

  @Override
  public UsageSnapshot usage() {
    return usage(store.account.read());
  }

  private UsageSnapshot usage(Reading own) {
    Budget budget = store.account.budget();
    Counters counters = store.counters;
    long misses = counters.misses();
    return new UsageSnapshot(
        own.entries(),
        own.bytes(),
        store.account.weighsBytes() ? OptionalLong.empty() : OptionalLong.of(budget.read().limit()),
        counters.evictions(),
        counters.expirations(),
        own.admissions(),
        counters.refusals(),
        counters.oversizedRefusals(),
        counters.hits(),
        misses,
        counters.puts(),
        counters.removals(),
        Math.min(
            own.hitsAtTwiceTheLimit(), (double) misses), // a returning key need not have been read
        figuresOf(budget),
        context.link());
  }

  private void show(Beans.Kind kind, boolean shown) {
    boolean either = managementEnabled || store.counters.isStatisticsEnabled();
    Beans.show(kind, context.manager().getURI(), name, this, shown);
    Beans.show(Beans.Kind.USAGE, context.manager().getURI(), name, this, either);
  }
}
