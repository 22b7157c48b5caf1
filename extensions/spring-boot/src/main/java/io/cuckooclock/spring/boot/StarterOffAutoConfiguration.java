package io.cuckooclock.spring.boot;

import static io.cuckooclock.spring.boot.CuckooClockAutoConfiguration.MANAGER;
import static io.cuckooclock.spring.boot.StarterLog.LOG;

import io.cuckooclock.spring.boot.internal.HibernateSettingsHook.Chooser;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/** What is left to do where the application has turned the starter off. */
@AutoConfiguration(after = CuckooClockAutoConfiguration.class)
@ConditionalOnMissingBean(name = MANAGER)
final class StarterOffAutoConfiguration {
  @Bean
  SmartInitializingSingleton cuckooClockVoidSettings(ApplicationContext context) {
    return () -> {
      String[] own = context.getBeanNamesForType(CacheManager.class, false, false);
      if (own.length > 0
          && otherProvider(context) == null
          && (Leftovers.isSet(context.getEnvironment(), "cuckooclock")
              || Leftovers.isSet(context.getEnvironment(), "spring.cache.caffeine"))) {
        LOG.warn(
            "The bean \"%s\" is a javax.cache.CacheManager, so the CuckooClock starter is off, and no cuckooclock.* or spring.cache.caffeine.* property of Spring's environment applies. Remove the bean, or put the settings in cuckooclock.properties."
                .formatted(own[0]));
      }
    };
  }

  private static @Nullable String otherProvider(ApplicationContext context) {
    return OtherProviders.chosen(context.getEnvironment(), context.getClassLoader());
  }

  /** Hibernate fails if it finds two providers and is told of neither. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      value = AbstractEntityManagerFactoryBean.class,
      name = HibernateHandover.JCACHE_BRIDGE)
  static final class WithHibernate {
    private static final String CHOOSER = "cuckooClockHibernateProvider";

    private WithHibernate() {}

    @Bean
    static HibernateHandover cuckooClockHibernateHandover(ConfigurableListableBeanFactory beans) {
      return new HibernateHandover(beans, CHOOSER);
    }

    @Bean(CHOOSER)
    static Chooser cuckooClockHibernateProvider(ApplicationContext context) {
      String provider = otherProvider(context);
      return (settings, locator) ->
          settings.computeIfAbsent(HibernateManagers.PROVIDER, unset -> provider);
    }
  }
}
