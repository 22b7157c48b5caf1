package io.cuckooclock.spring.boot;

import io.cuckooclock.CuckooClockManager;
import java.util.Objects;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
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
  private final BeanFactory beans;
  private final boolean createsOnDemand;

  private StarterCacheManager(
      JCacheCacheManager original, BeanFactory beans, boolean createsOnDemand) {
    this.beans = beans;
    this.createsOnDemand = createsOnDemand;
    setCacheManager(original.getCacheManager());
    setAllowNullValues(original.isAllowNullValues());
    setTransactionAware(original.isTransactionAware());
  }

  @Override
  protected @Nullable Cache getMissingCache(String name) {
    if (createsOnDemand) {
      createIfAbsent(Objects.requireNonNull(getCacheManager()), name, beans);
    }
    return super.getMissingCache(name);
  }

  @Override
  protected Cache decorateCache(Cache cache) {
    return super.decorateCache(new StarterCache((JCacheCache) cache));
  }

  /** As in Boot, a {@link Configuration} bean is the template for new caches. */
  static void createIfAbsent(CacheManager manager, String name, BeanFactory beans) {
    if (exists(manager, name)) {
      return;
    }
    Configuration<?, ?> template = beans.getBeanProvider(Configuration.class).getIfUnique();
    try {
      manager.createCache(name, template == null ? new MutableConfiguration<>() : template);
    } catch (CacheException e) {
      if (!exists(manager, name)) {
        throw e;
      }
    }
  }

  /** Does not ask {@code getCache}, which may create the cache without the template. */
  private static boolean exists(CacheManager manager, String name) {
    for (String existing : manager.getCacheNames()) {
      if (existing.equals(name)) {
        return true;
      }
    }
    return false;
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
          ? new StarterCacheManager(spring, context, createsOnDemand())
          : bean;
    }

    private boolean createsOnDemand() {
      return Binder.get(context.getEnvironment())
          .bind("cuckooclock.create-on-demand", Boolean.class)
          .orElse(true);
    }
  }
}
