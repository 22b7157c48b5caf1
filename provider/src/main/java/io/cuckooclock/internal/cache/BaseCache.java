package io.cuckooclock.internal.cache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.AdmissionFilter;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.stats.UsageSnapshot;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.cache.CacheManager;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.Configuration;

/** The part of a cache that is not about entries: its identity, configuration and life cycle. */
public abstract sealed class BaseCache<K, V> implements CuckooClockCache<K, V> permits CuckooCache {
  /** The way out when two applications in one JVM have been given the same manager. */
  public static final String SHARED_MANAGER_ADVICE =
      "Applications or Spring contexts that use the same URI and class loader share one manager;"
          + " give each its own URI, or use cuckooclock-spring-boot, which does";

  final Store<K, V> store;
  final Reader<K, V> reader;
  final Sweeps<K, V> sweeps;

  private final String name;
  private final CacheContext context;
  private final Callbacks callbacks;
  private final Monitoring<K, V> monitoring;
  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile boolean closed;

  BaseCache(
      CacheContext context, CacheSettings<K, V> settings, Budget budget, Callbacks callbacks) {
    this.name = settings.name();
    this.context = context;
    this.callbacks = callbacks;
    this.store = new Store<>(this, context, settings, budget, callbacks);
    this.reader = store.reader;
    this.sweeps = new Sweeps<>(store);
    this.monitoring = new Monitoring<>(name, store, context, settings.configuration());
  }

  /** Ties the cache to other nodes, before it is handed out. */
  public final void connect(Function<Replica, Coherence> attach) {
    Coherence coherence = attach.apply(sweeps);
    if (coherence.rewritesReads()) {
      reader.rewriteBy(coherence);
    }
    store.coherence = coherence;
  }

  /** Does the rest of the set-up. If that fails, the caller closes the cache. */
  public final void start(CuckooClockConfiguration<K, V> configuration) {
    for (var listener : configuration.getCacheEntryListenerConfigurations()) {
      store.listeners.register(listener);
    }
    monitoring.setStatisticsEnabled(configuration.isStatisticsEnabled());
    monitoring.setManagementEnabled(configuration.isManagementEnabled());
    store.account.trim(store.account.timeIfKept()); // an empty cache takes room too
  }

  /** Closes the cache, and has other nodes clear theirs. */
  public final void destroy() {
    tellOtherNodesOfClear();
    close();
  }

  public final Monitoring<K, V> monitoring() {
    return monitoring;
  }

  @Override
  public final String getName() {
    return name;
  }

  @Override
  public final CacheManager getCacheManager() {
    return context.manager();
  }

  @Override
  public final <C extends Configuration<K, V>> C getConfiguration(Class<C> type) {
    LiveConfiguration<K, V> live = monitoring.configuration();
    return Unwrapping.unwrap(
        type.isInstance(live) ? live : live.snapshot(), type, CuckooClockConfiguration.class);
  }

  @Override
  public final void registerCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
    requireOpen();
    store.listeners.register(requireNonNull(listener, "the listener must not be null"));
  }

  @Override
  public final void deregisterCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
    requireOpen();
    store.listeners.deregister(requireNonNull(listener, "the listener must not be null"));
  }

  @Override
  public final UsageSnapshot usage() {
    return monitoring.usage();
  }

  @Override
  public final AdmissionFilter<K> admissionFilter() {
    requireOpen();
    return new FilterView<>(store);
  }

  @Override
  public final void cleanUp() {
    requireOpen();
    store.guards.sweep();
    store.expiryNotifier.cleanUp();
  }

  @Override
  public final <T> T unwrap(Class<T> type) {
    return Unwrapping.unwrap(this, type, CuckooClockCache.class);
  }

  @Override
  public final boolean isClosed() {
    return closed;
  }

  @Override
  public final void close() {
    if (!closing.compareAndSet(false, true)) {
      return;
    }
    closed = true;
    try {
      store.account.close(); // first, so that no commit lands behind the sweep
      monitoring.close(); // while the name is still this cache's
    } finally {
      context.onClosing(this);
      sweeps.clear();
      store.listeners.close();
      callbacks.close();
    }
  }

  @Override
  public final String toString() {
    return store.description + " of manager " + Text.quote(context.manager().getURI().toString());
  }

  final void tellOtherNodesOfClear() {
    if (store.coherence != null) {
      store.coherence.cleared();
    }
  }

  final void requireOpen() {
    if (closed) {
      throw new IllegalStateException(this + " is closed. " + SHARED_MANAGER_ADVICE);
    }
  }
}
