package io.cuckooclock.internal.manager;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.budget.PublishedTime;
import io.cuckooclock.internal.cluster.Cluster;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.hibernate.HibernateWrites;
import io.cuckooclock.internal.hibernate.OpenWriters;
import io.cuckooclock.internal.hibernate.SoftLockGuard;
import io.cuckooclock.internal.hibernate.TimestampsRegion;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.operations.ManagerBean;
import io.cuckooclock.internal.operations.Operations;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.settings.InvalidationSettings;
import io.cuckooclock.internal.settings.ManagerSettings;
import io.cuckooclock.internal.settings.SettingsUse;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.store.CacheContext;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Callbacks;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import javax.cache.Cache;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** One manager's caches: it builds each on the right budget, with its interceptors. */
final class Caches {
  private final Manager manager;
  private final ManagerSettings settings;
  private final SharedResources resources;
  private final SharedResources.Lease lease;

  /** Null on a single node. */
  private final @Nullable Cluster cluster;

  /** Held to create a cache, so that a name is built once and no cache slips past closing. */
  private final ReentrantLock creating = new ReentrantLock();

  private final List<Consumer<? super CuckooClockCache<?, ?>>> observers = new ArrayList<>();
  private final Map<String, CuckooCache<?, ?>> open = new ConcurrentHashMap<>();

  /** The open caches that have a budget of their own, with its bytes. */
  private final Map<CuckooCache<?, ?>, Long> ownBudgets = new ConcurrentHashMap<>();

  private final AtomicLong ownBudgetBytes = new AtomicLong();

  /** Of each open timestamps region, by its name. */
  private final Map<String, OpenWriters> openWriters = new ConcurrentHashMap<>();

  private final UnusedSettings unused;
  private final CacheContext context;
  private final Operations operations;
  private final ManagerBean bean;

  Caches(Manager manager, ManagerSettings settings, SettingsUse use, SharedResources resources) {
    this.manager = manager;
    this.settings = settings;
    this.resources = resources;
    this.lease = resources.acquire(settings.budget());
    this.unused = new UnusedSettings(use, lease.budget.reaper());
    // What is learned about classes is shared, unless this manager has rules of its own.
    Descriptions own =
        settings.sharedTypes().isEmpty() && settings.immutableTypes().isEmpty()
            ? null
            : Descriptions.with(settings.sharedTypes(), settings.immutableTypes());
    var threads = new ManagerThreads(lease.threads, manager.getClassLoader());
    this.context =
        new CacheContext(
            manager,
            own == null ? resources.weigher : new GraphWeigher(own),
            own == null ? resources.copier : new GraphCopier(own),
            threads,
            threads.loaders(),
            settings.checksExpiryFast()
                ? new PublishedTime(resources.systemTicker, lease.threads.reaper())
                : null,
            this::link,
            this::onClosing);
    this.operations = new Operations(manager, settings, lease.budget, open, this::link);
    this.bean = new ManagerBean(manager.getURI(), operations);
    try {
      this.cluster = settings.invalidation().map(this::join).orElse(null);
    } catch (Throwable failure) {
      resources.release(lease);
      throw failure;
    }
  }

  @Nullable CuckooCache<?, ?> get(String name) {
    return open.get(name);
  }

  Operations operations() {
    return operations;
  }

  List<String> names() {
    return List.copyOf(open.keySet());
  }

  UnusedSettings unusedSettings() {
    return unused;
  }

  void resizeSharedBudget(long bytes) {
    Limit.requireWorkableBudget(bytes);
    long others = ownBudgetBytes.get();
    if (bytes > Runtime.getRuntime().maxMemory() - others) {
      throw new IllegalArgumentException(
          "a shared budget of %s and the caches' own %s exceed the heap; give less, or raise -Xmx"
              .formatted(Limit.describeBytes(bytes), Limit.describeBytes(others)));
    }
    lease.budget.resize(bytes);
  }

  /** Null if the name is taken. */
  <K, V> @Nullable CuckooCache<K, V> createIfAbsent(String name, Configuration<K, V> code) {
    CuckooCache<K, V> created;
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

  CuckooCache<?, ?> getOrCreate(String name, Configuration<?, ?> code) {
    CuckooCache<?, ?> cache = open.get(name);
    while (cache == null) {
      cache = createIfAbsent(name, code);
      if (cache == null) {
        cache = open.get(name);
      }
    }
    return cache;
  }

  void observe(Consumer<? super CuckooClockCache<?, ?>> observer) {
    List<CuckooCache<?, ?>> existing;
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
    return operations.report().total();
  }

  /** Closes every cache, whichever of them fail, with no lock held. */
  void close() {
    List<CuckooCache<?, ?>> all;
    creating.lock();
    try {
      all = List.copyOf(open.values());
      observers.clear();
    } finally {
      creating.unlock();
    }
    for (CuckooCache<?, ?> cache : all) {
      try {
        cache.close();
      } catch (RuntimeException failure) {
        Log.warn("could not close " + cache, failure);
      }
    }
    PublishedTime published = context.publishedTime();
    if (published != null) {
      published.close();
    }
    try {
      if (cluster != null) {
        cluster.close();
      }
    } finally {
      unused.cancel();
      resources.release(lease);
    }
  }

  private Usage.Invalidation link() {
    return cluster == null ? UsageSnapshot.NO_LINK : cluster.usage();
  }

  private void onClosing(Cache<?, ?> cache) {
    if (cluster != null) {
      cluster.detach(cache.getName());
    }
    Long ownBytes = ownBudgets.remove(cache);
    if (ownBytes != null) {
      ownBudgetBytes.addAndGet(-ownBytes);
    }
    openWriters.remove(cache.getName());
    open.remove(cache.getName(), cache);
  }

  private Cluster join(InvalidationSettings invalidation) {
    return Cluster.join(invalidation, manager.getClassLoader(), new DaemonFactory("invalidation"));
  }

  private <K, V> CuckooCache<K, V> create(String name, Configuration<K, V> code) {
    manager.requireOpen();
    CacheSettings<K, V> resolved =
        resources.hibernateRules && TimestampsRegion.isNamed(name)
            ? settings.resolvePinned(name, code)
            : settings.resolve(name, code);
    boolean hasOwnBudget = resolved.limit().kind() == Limit.Kind.BYTES;
    if (hasOwnBudget) {
      ManagerSettings.requireRoomFor(
          resolved, lease.budget.limit().amount() + ownBudgetBytes.get());
    }
    CuckooCache<K, V> cache = build(resolved);
    if (hasOwnBudget) {
      ownBudgetBytes.addAndGet(resolved.limit().amount());
      ownBudgets.put(cache, resolved.limit().amount());
    }
    unused.opened(name);
    open.put(name, cache);
    return cache;
  }

  private <K, V> CuckooCache<K, V> build(CacheSettings<K, V> resolved) {
    var callbacks = new Callbacks();
    CuckooCache<K, V> cache = null;
    try {
      cache = new CuckooCache<>(context, resolved, budgetFor(resolved, callbacks), callbacks);
      intercept(resolved, cache.store());
      cache.monitoring().observeBeans(bean::onCacheShown);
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

  /** Hibernate's interceptor is added last and so asked first: its news must travel first. */
  private <V> void intercept(CacheSettings<?, V> resolved, Store<?, V> store) {
    String name = resolved.name();
    var timestamps = new TimestampsRegion();
    if (cluster != null && resolved.invalidation() != InvalidationMode.NONE) {
      cluster.attach(name, resolved.invalidation(), store, timestamps.writers());
    }
    if (!resources.hibernateRules) {
      return;
    }
    if (settings.leavesCopyingToEhcache(name)) { // any cache may turn out to hold query results
      store.copyByReferenceWith(this::copyIfQueryResult);
    }
    if (TimestampsRegion.isNamed(name)) {
      openWriters.put(name, timestamps.writers());
      store.reader().rewriteBy(timestamps);
      store.intercept(timestamps);
    } else { // any cache may turn out to be a region
      store.intercept(new SoftLockGuard(store, resources.weigher, this::beforeLockRelease));
    }
  }

  private <V> V copyIfQueryResult(V value) {
    return HibernateWrites.isQueryResult(value) ? context.copier().copy(value) : value;
  }

  private void beforeLockRelease(long takenAt) {
    openWriters.values().forEach(writers -> writers.releasing(takenAt));
  }

  private Budget budgetFor(CacheSettings<?, ?> resolved, Callbacks callbacks) {
    if (resolved.limit().kind() == Limit.Kind.SHARED) {
      return lease.budget;
    }
    LongSupplier timeSource =
        callbacks.createIfSet(resolved.configuration().getTimeSourceFactory().orElse(null));
    return resources.newBudget(
        resolved.limit(), resolved.eviction(), false, timeSource, lease.threads);
  }

  private static void tell(
      Consumer<? super CuckooClockCache<?, ?>> observer, CuckooCache<?, ?> cache) {
    try {
      observer.accept(cache);
    } catch (Exception failure) {
      Log.warn("an observer of caches failed on " + cache, failure);
    }
  }
}
