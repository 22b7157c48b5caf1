package io.cuckooclock.spring.boot;

import static io.cuckooclock.spring.boot.CuckooClockAutoConfiguration.MANAGER;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.spring.boot.internal.HibernateSettingsHook;
import java.util.Map;
import java.util.Properties;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;
import org.springframework.util.ClassUtils;

/**
 * Has each persistence unit that Spring builds show its settings to a bean, which may give it a
 * manager. The choice waits for {@link HibernateSettingsHook}, as Spring's factory beans know
 * nothing of {@code persistence.xml}, {@code hibernate.properties} or {@code hibernate.cfg.xml}.
 *
 * @param chooser the name of that bean, a {@link HibernateSettingsHook.Chooser}
 */
record HibernateHandover(ConfigurableListableBeanFactory beans, String chooser)
    implements BeanPostProcessor {
  static final String JCACHE_BRIDGE = "org.hibernate.cache.jcache.ConfigSettings";

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AbstractEntityManagerFactoryBean factory) {
      hook(factory.getJpaPropertyMap(), name);
    } else if (isSessionFactoryBean(bean.getClass())) {
      var access = PropertyAccessorFactory.forBeanPropertyAccess(bean);
      if (access.getPropertyValue("hibernateProperties") instanceof Properties given) {
        Properties own = (Properties) given.clone(); // the application may use its own elsewhere
        hook(own, name);
        access.setPropertyValue("hibernateProperties", own);
      }
    }
    return bean;
  }

  /** Takes the bean now: a unit that starts in the background must not wait for Spring's lock. */
  private void hook(Map<? super String, Object> settings, String unit) {
    settings.put(HibernateSettingsHook.SETTING, beans.getBean(chooser));
    beans.registerDependentBean(chooser, unit);
  }

  /** Spring 6 and 7 have it in different packages. */
  private static boolean isSessionFactoryBean(Class<?> type) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (each.getName().startsWith("org.springframework.orm.")
          && ClassUtils.getShortName(each).equals("LocalSessionFactoryBean")) {
        return true;
      }
    }
    return false;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(value = AbstractEntityManagerFactoryBean.class, name = JCACHE_BRIDGE)
  static final class Registration {
    private static final String CHOOSER = "cuckooClockHibernateManagers";

    private Registration() {}

    @Bean
    static HibernateHandover cuckooClockHibernateHandover(ConfigurableListableBeanFactory beans) {
      return new HibernateHandover(beans, CHOOSER);
    }

    @Bean(CHOOSER)
    static HibernateManagers cuckooClockHibernateManagers(
        @Qualifier(MANAGER) CuckooClockManager manager,
        ApplicationContext context,
        SpringCaches caches) {
      return new HibernateManagers(manager, context, caches);
    }
  }
}
