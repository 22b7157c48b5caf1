package io.cuckooclock.internal.stats;

import java.util.List;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.management.CacheMXBean;

/**
 * The standard's view of a configuration: of the oldest cache, if several have one URI and name.
 */
final class ConfigurationBean implements CacheMXBean {
  private final List<Managed> caches;

  ConfigurationBean(List<Managed> caches) {
    this.caches = caches;
  }

  @Override
  public String getKeyType() {
    return configuration().getKeyType().getName();
  }

  @Override
  public String getValueType() {
    return configuration().getValueType().getName();
  }

  @Override
  public boolean isReadThrough() {
    return configuration().isReadThrough();
  }

  @Override
  public boolean isWriteThrough() {
    return configuration().isWriteThrough();
  }

  @Override
  public boolean isStoreByValue() {
    return configuration().isStoreByValue();
  }

  @Override
  public boolean isStatisticsEnabled() {
    return configuration().isStatisticsEnabled();
  }

  @Override
  public boolean isManagementEnabled() {
    return configuration().isManagementEnabled();
  }

  private CompleteConfiguration<?, ?> configuration() {
    return Beans.oldest(caches).configuration();
  }
}
