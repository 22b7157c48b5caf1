package io.cuckooclock.spring.boot;

import static io.cuckooclock.internal.spring.Settings.quote;
import static io.cuckooclock.spring.boot.StarterLog.LOG;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.internal.spring.Settings;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.ConfigurationPropertyState;
import org.springframework.cache.CacheManager;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.cache.support.CompositeCacheManager;
import org.springframework.cache.support.NoOpCacheManager;
import org.springframework.cache.transaction.TransactionAwareCacheManagerProxy;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ApplicationContextEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;

/**
 * Once the context has started, and it is known whose caches Spring uses, warns of whatever makes a
 * setting void: one of ours, or one that was written for another cache.
 */
record Leftovers(ApplicationContext context, CuckooClockManager manager, SpringCaches caches)
    implements ApplicationListener<ApplicationContextEvent> {

  private static final List<String> OTHERS_PROPERTIES =
      List.of(
          "spring.cache.couchbase",
          "spring.cache.ehcache",
          "spring.cache.infinispan",
          "spring.cache.redis",
          "caffeine.jcache");

  /** The beans that Boot looks for as it builds another kind of cache. */
  private static final List<String> OTHERS_BEANS =
      List.of(
          "com.github.benmanes.caffeine.cache.Caffeine",
          "com.github.benmanes.caffeine.cache.CaffeineSpec",
          "com.github.benmanes.caffeine.cache.CacheLoader",
          "org.springframework.boot.autoconfigure.cache.Cache2kBuilderCustomizer",
          "org.springframework.boot.autoconfigure.cache.RedisCacheManagerBuilderCustomizer",
          "org.springframework.boot.cache.autoconfigure.Cache2kBuilderCustomizer",
          "org.springframework.boot.cache.autoconfigure.RedisCacheManagerBuilderCustomizer",
          "org.springframework.data.redis.cache.RedisCacheConfiguration");

  private static final List<String> CUSTOMIZERS =
      List.of(
          "org.springframework.boot.autoconfigure.cache.CacheManagerCustomizer",
          "org.springframework.boot.cache.autoconfigure.CacheManagerCustomizer");

  private static final String INSTEAD =
      " has no effect, as Spring's caches are CuckooClock's; say the same with cuckooclock.* settings, and remove it";

  /** Whether any property lies below this name, in any spelling. */
  static boolean isSet(Environment environment, String prefix) {
    ConfigurationPropertyName name = ConfigurationPropertyName.of(prefix);
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      if (source.containsDescendantOf(name) == ConfigurationPropertyState.PRESENT) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void onApplicationEvent(ApplicationContextEvent event) {
    if (!event.getApplicationContext().equals(context)) {
      return; // a child's
    }
    if (event instanceof ContextRefreshedEvent) {
      afterStart();
    } else if (event instanceof ContextClosedEvent) {
      // The provider logs through java.util.logging, which a JVM that is ending has shut down.
      Settings.takeUnused(manager).forEach(LOG::warn);
    }
  }

  private void afterStart() {
    Map<String, CacheManager> springs = context.getBeansOfType(CacheManager.class);
    Collection<CacheManager> all = springs.values();
    boolean mayBeOurs = all.isEmpty() || all.stream().anyMatch(this::mayUseOurs);
    if (mayBeOurs || all.stream().allMatch(NoOpCacheManager.class::isInstance)) {
      caches.createDeclared(manager);
    }
    if (!mayBeOurs) {
      warnOfOtherManager(springs.keySet().iterator().next(), all.iterator().next());
    } else if (all.stream().anyMatch(StarterCacheManager.class::isInstance)) {
      caches.logSpec(manager);
      if (all.size() == 1) {
        warnOfOthersConfiguration();
      }
    } else if (!all.isEmpty() && caches.hasSpec()) {
      LOG.warn(CaffeineSpec.PROPERTY + " needs Boot's own cache manager, and so" + INSTEAD);
    }
    warnOfCaffeinesFile();
    for (String variable :
        EnvironmentSettings.unknownVariables((ConfigurableEnvironment) context.getEnvironment())) {
      LOG.warn(
          "The variable %s names no setting, and is ignored; write it as CUCKOOCLOCK_BUDGET or CUCKOOCLOCK_CACHE_BOOKS_MAXENTRIES are"
              .formatted(quote(variable)));
    }
  }

  /** A composite or a proxy hides the managers behind it, so ours may be among them. */
  private boolean mayUseOurs(CacheManager spring) {
    return spring instanceof JCacheCacheManager jcache
        ? manager.equals(jcache.getCacheManager())
        : spring instanceof CompositeCacheManager
            || spring instanceof TransactionAwareCacheManagerProxy;
  }

  private void warnOfOtherManager(String name, CacheManager spring) {
    Environment environment = context.getEnvironment();
    if (spring instanceof NoOpCacheManager && !isSet(environment, "cuckooclock")) {
      return;
    }
    String type = OtherProviders.type(environment);
    LOG.warn(
        "Spring's caches are not CuckooClock's, so no cuckooclock.* setting reaches them: the bean %s is a %s. To use CuckooClock, remove %s."
            .formatted(
                quote(name),
                spring.getClass().getName(),
                type.isEmpty() || type.equals("jcache")
                    ? "that bean, or the Cache beans that it is made of"
                    : OtherProviders.TYPE + "=" + type));
  }

  private void warnOfOthersConfiguration() {
    for (String prefix : OTHERS_PROPERTIES) {
      if (isSet(context.getEnvironment(), prefix)) {
        LOG.warn(prefix + ".*" + INSTEAD);
      }
    }
    for (Class<?> type : present(OTHERS_BEANS)) {
      for (String bean : context.getBeanNamesForType(type, false, false)) {
        LOG.warn("The %s bean %s%s".formatted(type.getSimpleName(), quote(bean), INSTEAD));
      }
    }
    for (Class<?> type : present(CUSTOMIZERS)) {
      for (String bean : context.getBeanNamesForType(type, false, false)) {
        Class<?> target = customizedBy(bean, type);
        if (!target.isAssignableFrom(JCacheCacheManager.class)) {
          LOG.warn("The customizer %s of a %s%s".formatted(quote(bean), target.getName(), INSTEAD));
        }
      }
    }
  }

  private Class<?> customizedBy(String bean, Class<?> customizer) {
    var beans = (ConfigurableListableBeanFactory) context.getAutowireCapableBeanFactory();
    return beans.containsBeanDefinition(bean)
        ? beans
            .getMergedBeanDefinition(bean)
            .getResolvableType()
            .as(customizer)
            .getGeneric(0)
            .resolve(CacheManager.class)
        : CacheManager.class;
  }

  /** Caffeine's JCache provider reads it without being told to. */
  private void warnOfCaffeinesFile() {
    Resource file = context.getResource("classpath:application.conf");
    try {
      if (file.exists()
          && present(List.of("com.github.benmanes.caffeine.jcache.CacheProxy")).isEmpty()
          && file.getContentAsString(UTF_8).matches("(?s).*\\bcaffeine\\s*[.{]\\s*jcache\\b.*")) {
        LOG.warn(
            "caffeine.jcache in application.conf has no effect on CuckooClock; say the same with cuckooclock.* settings, and remove it");
      }
    } catch (IOException e) {
      LOG.warn("application.conf could not be searched for Caffeine's settings", e);
    }
  }

  private List<Class<?>> present(List<String> classNames) {
    ClassLoader loader = context.getClassLoader();
    return classNames.stream()
        .filter(name -> ClassUtils.isPresent(name, loader))
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, loader))
        .toList();
  }
}
