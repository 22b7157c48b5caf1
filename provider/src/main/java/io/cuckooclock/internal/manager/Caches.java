package io.cuckooclock.internal.manager;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.cache.BaseCache;
import io.cuckooclock.internal.cache.CacheContext;
import io.cuckooclock.internal.cache.Callbacks;
import io.cuckooclock.internal.cache.CuckooCache;
import io.cuckooclock.internal.cache.Log;
import io.cuckooclock.internal.cache.Monitoring;
import io.cuckooclock.internal.cluster.Cluster;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.events.Notifiers;
import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.frameworks.Frameworks;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.settings.InvalidationSettings;
import io.cuckooclock.internal.settings.Limit;
import io.cuckooclock.internal.settings.ManagerSettings;
import io.cuckooclock.internal.settings.SettingsUse;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** One manager's caches: it builds each on the right budget, and is its {@link CacheContext}. */
final class Caches implements CacheContext {
  private final Manager manager;
  private final ManagerSettings settings;
  private final SharedResources resources;
  private final SharedResources.Lease lease;

  /** Null on a single node. */
  private final @Nullable Cluster cluster;

  /** Held to create a cache, so that a name is built once and no cache slips past closing. */
  private final ReentrantLock creating = new ReentrantLock();

  private final List<Consumer<? super CuckooClockCache<?, ?>>> observers = new ArrayList<>();
  private final Map<String, BaseCache<?, ?>> open = new ConcurrentHashMap<>();

  /** The open caches that have a budget of their own, with its bytes. */
  private final Map<BaseCache<?, ?>, Long> ownBudgets = new ConcurrentHashMap<>();

  private final SettingsUse settingsUse;

  Caches(Manager manager, ManagerSettings settings, SharedResources resources) {
    this.manager = manager;
    this.settings = settings;
    this.resources = resources;
    this.settingsUse = settings.trackUse();
    this.lease = resources.acquire(settings.budget());
    try {
      this.cluster = settings.invalidation().map(this::join).orElse(null);
    } catch (Throwable failure) {
      resources.release(lease);
      throw failure;
    }
  }

  @Nullable BaseCache<?, ?> get(String name) {
    return open.get(name);
  }

  List<String> names() {
    return List.copyOf(open.keySet());
  }

  /** A line for each setting that no cache has used. */
  List<String> unusedSettings() {
    return settingsUse.report();
  }

  void resizeSharedBudget(long bytes) {
    Limit.requireWorkableBudget(bytes);
    long others = ownBudgetBytes();
    if (bytes > Runtime.getRuntime().maxMemory() - others) {
      throw new IllegalArgumentException(
          "a shared budget of %s and the caches' own %s exceed the heap; give less, or raise -Xmx"
              .formatted(Limit.describeBytes(bytes), Limit.describeBytes(others)));
    }
    lease.budget.resize(bytes);
  }

  /** Null if the name is taken. */
  <K, V> @Nullable BaseCache<K, V> createIfAbsent(String name, Configuration<K, V> code) {
    BaseCache<K, V> created;
    List<Consumer<? super CuckooClockCache<?, ?>>> toTell;
    creating.lock();
    try {
      if (open.containsKey(name)) {
        return null;
      }
      created = create(name, code);
      toTell = List.copyOf(observers);
    } finally {
      creating.unlock();
    }
    for (var observer : toTell) {
      tell(observer, created);
    }
    return created;
  }

  BaseCache<?, ?> getOrCreate(String name, Configuration<?, ?> code) {
    BaseCache<?, ?> cache = open.get(name);
    while (cache == null) {
      cache = createIfAbsent(name, code);
      if (cache == null) {
        cache = open.get(name);
      }
    }
    return cache;
  }

  void observe(Consumer<? super CuckooClockCache<?, ?>> observer) {
    List<BaseCache<?, ?>> existing;
    creating.lock();
    try {
      observers.add(observer);
      existing = List.copyOf(open.values());
    } finally {
      creating.unlock();
    }
    existing.forEach(cache -> tell(observer, cache));
  }

  Usage usage() {
    UsageSnapshot sum = UsageSnapshot.empty(Monitoring.figuresOf(lease.budget), link());
    for (UsageSnapshot part : Monitoring.usageOf(open.values())) {
      sum = sum.plus(part);
    }
    return sum;
  }

  /** Closes every cache, whichever of them fail, with no lock held. */
  void close() {
    List<BaseCache<?, ?>> all;
    creating.lock();
    try {
      all = List.copyOf(open.values());
      observers.clear();
    } finally {
      creating.unlock();
    }
    for (BaseCache<?, ?> cache : all) {
      try {
        cache.close();
      } catch (RuntimeException failure) {
        Log.get().log(Level.WARNING, "could not close " + cache, failure);
      }
    }
    try {
      if (cluster != null) {
        cluster.close();
      }
    } finally {
      resources.release(lease);
    }
  }

  @Override
  public CacheManager manager() {
    return manager;
  }

  @Override
  public Frameworks frameworks() {
    return resources.frameworks;
  }

  @Override
  public GraphWeigher weigher() {
    return resources.weigher;
  }

  @Override
  public GraphCopier copier() {
    return resources.copier;
  }

  @Override
  public HeapSizes sizes() {
    return LayoutSizes.INSTANCE;
  }

  @Override
  public Notifiers notifiers() {
    return lease.threads;
  }

  @Override
  public Executor loaders() {
    return lease.threads.loaders();
  }

  @Override
  public Usage.Invalidation link() {
    return cluster == null ? UsageSnapshot.NO_LINK : cluster.usage();
  }

  @Override
  public void onClosing(BaseCache<?, ?> cache) {
    if (cluster != null) {
      cluster.detach(cache.getName());
    }
    ownBudgets.remove(cache);
    open.remove(cache.getName(), cache);
  }

  private Cluster join(InvalidationSettings invalidation) {
    return Cluster.join(
        invalidation,
        manager.getClassLoader(),
        resources.frameworks,
        new DaemonFactory("invalidation"));
  }

  private <K, V> BaseCache<K, V> create(String name, Configuration<K, V> code) {
    manager.requireOpen();
    CacheSettings<K, V> resolved =
        resources.frameworks.isPinnedRegion(name)
            ? settings.resolvePinned(name, code)
            : settings.resolve(name, code);
    boolean hasOwnBudget = resolved.limit().kind() == Limit.Kind.BYTES;
    if (hasOwnBudget) {
      ManagerSettings.requireRoomFor(resolved, lease.budget.read().limit() + ownBudgetBytes());
    }
    BaseCache<K, V> cache = build(resolved);
    if (hasOwnBudget) {
      ownBudgets.put(cache, resolved.limit().amount());
    }
    settingsUse.opened(name);
    open.put(name, cache);
    return cache;
  }

  private <K, V> BaseCache<K, V> build(CacheSettings<K, V> resolved) {
    var callbacks = new Callbacks();
    BaseCache<K, V> cache = null;
    try {
      cache = new CuckooCache<>(this, resolved, budgetFor(resolved, callbacks), callbacks);
      if (cluster != null && resolved.invalidation() != InvalidationMode.NONE) {
        Cluster joined = cluster;
        cache.connect(replica -> joined.attach(resolved.name(), resolved.invalidation(), replica));
      }
      cache.start(resolved.configuration());
      return cache;
    } catch (Throwable failure) {
      if (cache != null) {
        cache.close();
      }
      callbacks.close();
      throw failure;
    }
  }

  private long ownBudgetBytes() {
    return ownBudgets.values().stream().mapToLong(Long::longValue).sum();
  }

  private Budget budgetFor(CacheSettings<?, ?> resolved, Callbacks callbacks) {
    if (resolved.limit().kind() == Limit.Kind.SHARED) {
      return lease.budget;
    }
    LongSupplier timeSource =
        callbacks.createIfSet(resolved.configuration().getTimeSourceFactory().orElse(null));
    return resources.newBudget(resolved.limit(), resolved.eviction(), timeSource, lease.threads);
  }

  private static void tell(
      Consumer<? super CuckooClockCache<?, ?>> observer, BaseCache<?, ?> cache) {
    try {
      observer.accept(cache);
    } catch (Exception failure) {
      Log.get().log(Level.WARNING, "an observer of caches failed on " + cache, failure);
    }
  }
}
