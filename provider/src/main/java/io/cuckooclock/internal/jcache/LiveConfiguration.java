package io.cuckooclock.internal.jcache;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.store.Store;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.jspecify.annotations.Nullable;

/** A cache's configuration as it stands: nobody can change it here, but it follows the cache. */
@SuppressWarnings("serial") // It is written as its snapshot.
public final class LiveConfiguration<K, V> implements CompleteConfiguration<K, V> {
  private final CuckooClockConfiguration<K, V> fixed;
  private final Store<K, V> store;
  private final Monitoring<K, V> monitoring;

  LiveConfiguration(
      CuckooClockConfiguration<K, V> fixed, Store<K, V> store, Monitoring<K, V> monitoring) {
    this.fixed = fixed;
    this.store = store;
    this.monitoring = monitoring;
  }

  /** A copy whose changes do not reach the cache. */
  CuckooClockConfiguration<K, V> snapshot() {
    var copy = new CuckooClockConfiguration<>(fixed);
    fixed
        .getCacheEntryListenerConfigurations()
        .forEach(copy::removeCacheEntryListenerConfiguration);
    getCacheEntryListenerConfigurations().forEach(copy::addCacheEntryListenerConfiguration);
    return copy.setStatisticsEnabled(isStatisticsEnabled())
        .setManagementEnabled(isManagementEnabled());
  }

  @Override
  public Class<K> getKeyType() {
    return fixed.getKeyType();
  }

  @Override
  public Class<V> getValueType() {
    return fixed.getValueType();
  }

  @Override
  public boolean isStoreByValue() {
    return fixed.isStoreByValue();
  }

  @Override
  public boolean isReadThrough() {
    return fixed.isReadThrough();
  }

  @Override
  public boolean isWriteThrough() {
    return fixed.isWriteThrough();
  }

  @Override
  public Factory<CacheLoader<K, V>> getCacheLoaderFactory() {
    return fixed.getCacheLoaderFactory();
  }

  @Override
  public Factory<CacheWriter<? super K, ? super V>> getCacheWriterFactory() {
    return fixed.getCacheWriterFactory();
  }

  @Override
  public Factory<ExpiryPolicy> getExpiryPolicyFactory() {
    return fixed.getExpiryPolicyFactory();
  }

  @Override
  public boolean isStatisticsEnabled() {
    return store.counters().isStatisticsEnabled();
  }

  @Override
  public boolean isManagementEnabled() {
    return monitoring.isManagementEnabled();
  }

  @Override
  public Iterable<CacheEntryListenerConfiguration<K, V>> getCacheEntryListenerConfigurations() {
    return store.listeners().configurations();
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof LiveConfiguration<?, ?> other && snapshot().equals(other.snapshot());
  }

  @Override
  public int hashCode() {
    return snapshot().hashCode();
  }

  private Object writeReplace() {
    return snapshot();
  }
}
