package io.cuckooclock.spring.boot;

import io.cuckooclock.CuckooClockManager;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.Cache;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.core.PriorityOrdered;

/**
 * Spring's JCache manager, but with the starter's own caches, which it creates when asked for them.
 *
 * <p>The provider's own {@code create-on-demand} would also answer an application that calls {@code
 * getCache} to see whether it must create a cache, whose configuration would then be lost.
 */
final class StarterCacheManager extends JCacheCacheManager {
  private final SpringCaches caches;
  private final boolean createsOnDemand;

  private StarterCacheManager(
      JCacheCacheManager original, SpringCaches caches, boolean createsOnDemand) {
    this.caches = caches;
    this.createsOnDemand = createsOnDemand;
    setCacheManager(original.getCacheManager());
    setAllowNullValues(original.isAllowNullValues());
    setTransactionAware(original.isTransactionAware());
  }

  /** A declared cache is listed while it still waits to be created. */
  @Override
  public Collection<String> getCacheNames() {
    Set<String> names = new LinkedHashSet<>(super.getCacheNames());
    names.addAll(caches.declared());
    return Collections.unmodifiableSet(names);
  }

  @Override
  protected @Nullable Cache getMissingCache(String name) {
    if (createsOnDemand || caches.declared().contains(name)) {
      caches.createIfAbsent(Objects.requireNonNull(getCacheManager()), name);
    }
    return super.getMissingCache(name);
  }

  @Override
  protected Cache decorateCache(Cache cache) {
    return super.decorateCache(new StarterCache((JCacheCache) cache, caches::beforeFirstStore));
  }

  /** Replaces the manager that Boot has built and customized, before it loads its caches. */
  record Installer(ApplicationContext context) implements BeanPostProcessor, PriorityOrdered {
    /** Making any other post-processor may make a {@code CachingConfigurer}, and so the manager. */
    @Override
    public int getOrder() {
      return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
      return bean instanceof JCacheCacheManager spring
              && spring.getClass() == JCacheCacheManager.class
              && spring.getCacheManager() instanceof CuckooClockManager
          ? new StarterCacheManager(spring, context.getBean(SpringCaches.class), createsOnDemand())
          : bean;
    }

    private boolean createsOnDemand() {
      return Binder.get(context.getEnvironment())
          .bind("cuckooclock.create-on-demand", Boolean.class)
          .orElse(true);
    }
  }
}
