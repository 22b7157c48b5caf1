package io.cuckooclock.spring.boot;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.io.IOException;
import java.net.URI;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.CacheManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Gives each application context a manager of its own, set up from {@code cuckooclock.*} in its
 * environment. Boot builds Spring's cache manager on it, and Hibernate gets it too. An application
 * that defines a {@link CacheManager} bean, or names another provider that it still has, replaces
 * all of this.
 */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration",
      "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration"
    })
@ConditionalOnMissingBean(CacheManager.class)
@Conditional(OtherProviders.NoneIsChosen.class)
@Import({
  ActuatorConfiguration.class,
  OtherProviders.Takeover.class,
  BootCustomizers.OnBoot3.class,
  BootCustomizers.OnBoot4.class,
  HibernateHandover.Registration.class,
  MetricsConfiguration.class
})
public final class CuckooClockAutoConfiguration {
  static final String MANAGER = "cuckooClockManager";

  private static final AtomicInteger CONTEXTS = new AtomicInteger();

  CuckooClockAutoConfiguration() {}

  @Bean(MANAGER)
  CuckooClockManager cuckooClockManager(
      ApplicationContext context,
      ConfigurableEnvironment environment,
      ObjectProvider<BootCustomizers> bootCustomizers,
      SpringCaches caches)
      throws IOException {
    Properties settings = EnvironmentSettings.read(environment);
    EnvironmentSettings.markVariables(environment, settings);
    if (context.containsBean(MetricsConfiguration.BINDING)) {
      settings.putIfAbsent("cuckooclock.cache.*.statistics", "true");
    }
    bootCustomizers.forEach(customizers -> customizers.customize(settings));
    caches.takeOverList(settings);
    // A provider of its own, so that nobody who closes the shared one closes this manager.
    CacheManager manager =
        new CuckooClockCachingProvider()
            .getCacheManager(uniqueUri(context), context.getClassLoader(), settings);
    try {
      // A customizer may expect the declared caches.
      boolean customized = bootCustomizers.stream().anyMatch(each -> !each.ofManager().isEmpty());
      if (!OtherProviders.keepsSpringsCaches(environment) && (customized || !caches.mustWait())) {
        caches.createDeclared(manager);
      }
      bootCustomizers.forEach(customizers -> customizers.customize(manager));
      return manager.unwrap(CuckooClockManager.class);
    } catch (RuntimeException e) {
      manager.close();
      throw e;
    }
  }

  @Bean
  SpringCaches cuckooClockSpringCaches(
      ApplicationContext context, ConfigurableEnvironment environment) {
    return new SpringCaches(context, environment);
  }

  @Bean
  Leftovers cuckooClockLeftovers(
      ApplicationContext context,
      @Qualifier(MANAGER) CuckooClockManager manager,
      SpringCaches caches) {
    return new Leftovers(context, manager, caches);
  }

  @Bean
  static StarterCacheManager.Installer cuckooClockOnDemandCaches(ApplicationContext context) {
    return new StarterCacheManager.Installer(context);
  }

  @Bean
  static CacheViews.Installer cuckooClockCacheViews(ConfigurableListableBeanFactory beans) {
    return new CacheViews.Installer(beans);
  }

  /** The URI is part of each MBean's name, so two contexts must not have the same. */
  private static URI uniqueUri(ApplicationContext context) throws IOException {
    String name = "context-" + CONTEXTS.incrementAndGet();
    String file =
        Binder.get(context.getEnvironment())
            .bind("spring.cache.jcache.config", String.class)
            .orElse("");
    return URI.create(
        file.isBlank()
            ? "urn:cuckooclock:" + name
            : context.getResource(file).getURI() + "#" + name);
  }
}
