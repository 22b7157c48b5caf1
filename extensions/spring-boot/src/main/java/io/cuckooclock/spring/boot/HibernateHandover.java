package io.cuckooclock.spring.boot;

import static io.cuckooclock.spring.boot.CuckooClockAutoConfiguration.MANAGER;

import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.util.Map;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/**
 * Hands the context's manager to each entity manager factory that has not been told where to find
 * one. It works on Spring's factory bean, which is the same on both Boot lines and in applications
 * that define their own.
 */
record HibernateHandover(ConfigurableListableBeanFactory beans) implements BeanPostProcessor {
  private static final String PREFIX = "hibernate.javax.cache.";

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AbstractEntityManagerFactoryBean factory) {
      Map<String, Object> properties = factory.getJpaPropertyMap();
      if (!choosesAManager(properties)) {
        properties.put(PREFIX + "cache_manager", beans.getBean(MANAGER));
        // Hibernate would warn of each region that it creates, but ours need no declaration.
        properties.putIfAbsent(PREFIX + "missing_cache_strategy", "create");
        beans.registerDependentBean(MANAGER, name);
      }
    }
    return bean;
  }

  private static boolean choosesAManager(Map<String, Object> properties) {
    String ours = CuckooClockCachingProvider.class.getName();
    return properties.containsKey(PREFIX + "cache_manager")
        || properties.containsKey(PREFIX + "uri")
        || !ours.equals(properties.getOrDefault(PREFIX + "provider", ours));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      value = AbstractEntityManagerFactoryBean.class,
      name = "org.hibernate.cache.jcache.ConfigSettings")
  static final class Registration {
    private Registration() {}

    @Bean
    static HibernateHandover cuckooClockHibernateHandover(ConfigurableListableBeanFactory beans) {
      return new HibernateHandover(beans);
    }
  }
}
