package io.cuckooclock.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.stats.Beans;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.stats.Managed;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.store.CacheContext;
import io.cuckooclock.internal.store.Store;
import java.util.List;
import java.util.function.Consumer;

/** What a cache shows of itself: its usage, its configuration and its MXBeans. */
public final class Monitoring<K, V> implements Managed {
  private final CacheSettings<K, V> settings;
  private final String name;
  private final Store<K, V> store;
  private final CacheContext context;
  private final LiveConfiguration<K, V> configuration;
  private volatile boolean managementEnabled;
  private boolean closed;
  private boolean hasBeans;
  private Consumer<Boolean> onShown = shown -> {};

  Monitoring(
      CacheSettings<K, V> settings,
      Store<K, V> store,
      CacheContext context,
      CuckooClockConfiguration<K, V> fixed) {
    this.settings = settings;
    this.name = settings.name();
    this.store = store;
    this.context = context;
    this.configuration = new LiveConfiguration<>(fixed, store, this);
  }

  /** The settings with which the cache was created. */
  public CacheSettings<K, V> settings() {
    return settings;
  }

  /** Has the observer told when the cache gets its first bean, and when it loses its last. */
  public synchronized void observeBeans(Consumer<Boolean> observer) {
    onShown = observer;
  }

  public synchronized void setStatisticsEnabled(boolean enabled) {
    if (!closed && enabled != store.counters().isStatisticsEnabled()) {
      store.reader().setStatisticsEnabled(enabled);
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
    if (managementEnabled || store.counters().isStatisticsEnabled()) {
      for (Beans.Kind kind : Beans.Kind.values()) {
        Beans.show(kind, context.manager().getURI(), name, this, false);
      }
    }
    setHasBeans(false);
  }

  @Override
  public Counters counters() {
    return store.counters();
  }

  @Override
  public LiveConfiguration<K, V> configuration() {
    return configuration;
  }

  @Override
  public UsageSnapshot usage() {
    return requireNonNull(Store.usageOf(List.of(store), context.link().get()).get(store));
  }

  private void show(Beans.Kind kind, boolean shown) {
    boolean either = managementEnabled || store.counters().isStatisticsEnabled();
    Beans.show(kind, context.manager().getURI(), name, this, shown);
    Beans.show(Beans.Kind.USAGE, context.manager().getURI(), name, this, either);
    setHasBeans(either);
  }

  private void setHasBeans(boolean now) {
    if (hasBeans != now) {
      hasBeans = now;
      onShown.accept(now);
    }
  }
}
