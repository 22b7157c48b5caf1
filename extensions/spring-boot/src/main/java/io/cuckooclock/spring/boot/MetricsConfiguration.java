package io.cuckooclock.spring.boot;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.micrometer.CuckooClockMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.actuate.metrics.cache.CacheMeterBinderProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Binds our meters, and keeps Boot from binding its own to the same caches. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass({MeterRegistry.class, CuckooClockMetrics.class})
final class MetricsConfiguration {
  static final String BINDING = "cuckooClockMetrics";

  /** Uses the tags of Boot's cache meters: Prometheus wants the same for all meters of a name. */
  @Bean(BINDING)
  SmartInitializingSingleton cuckooClockMetrics(
      CuckooClockManager manager, ObjectProvider<MeterRegistry> registry) {
    MeterBinder binder =
        new CuckooClockMetrics(
            manager, Tags.of("cache.manager", "cacheManager"), name -> Tags.of("name", name));
    return () -> registry.ifUnique(binder::bindTo);
  }

  /**
   * Boot takes the first binder that a provider offers, and asks ours first. Its own would clash
   * with our meters, and throws for a name that JMX must escape.
   */
  private static @Nullable MeterBinder alreadyBound(JCacheCache cache, CuckooClockManager manager) {
    return manager.equals(cache.getNativeCache().getCacheManager()) ? registry -> {} : null;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(CacheMeterBinderProvider.class)
  static final class OnBoot3 {
    @Bean
    CacheMeterBinderProvider<JCacheCache> cuckooClockBoot3Binders(CuckooClockManager manager) {
      return (cache, tags) -> alreadyBound(cache, manager);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.cache.metrics.CacheMeterBinderProvider.class)
  static final class OnBoot4 {
    @Bean
    org.springframework.boot.cache.metrics.CacheMeterBinderProvider<JCacheCache>
        cuckooClockBoot4Binders(CuckooClockManager manager) {
      return (cache, tags) -> alreadyBound(cache, manager);
    }
  }
}
