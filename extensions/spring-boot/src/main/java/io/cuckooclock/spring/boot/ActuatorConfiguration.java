package io.cuckooclock.spring.boot;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.spring.Actuator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.expose.EndpointExposure;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.cache.CachesEndpoint;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Our endpoint and health indicator, and Boot's {@code caches} endpoint. Boot 4 has moved the
 * classes of the last two, so each is here twice.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
final class ActuatorConfiguration {
  private static final String HEALTH = "cuckooclockHealthIndicator";

  @Bean
  @ConditionalOnAvailableEndpoint
  CuckooClockEndpoint cuckooClockEndpoint(
      CuckooClockManager manager, ConfigurableEnvironment environment) {
    return new CuckooClockEndpoint(new Actuator(manager, PropertyOrigins.of(environment)));
  }

  @Bean
  @ConditionalOnAvailableEndpoint(exposure = EndpointExposure.WEB)
  CuckooClockWebEndpoint cuckooClockWebEndpoint(CuckooClockEndpoint endpoint) {
    return new CuckooClockWebEndpoint(endpoint);
  }

  /**
   * The status is always UP: a node that is out of step serves misses, and a restart is no cure.
   */
  private static Map<String, Object> healthDetails(CuckooClockManager manager) {
    Usage.Invalidation link = manager.usage().invalidation();
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("invalidationState", link.state().name());
    details.put("degraded", link.degraded());
    details.put("resynchronizations", link.resynchronizations());
    return details;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static final class HealthOnBoot3 {
    @Bean(HEALTH)
    @ConditionalOnMissingBean(name = HEALTH)
    @ConditionalOnEnabledHealthIndicator("cuckooclock")
    HealthIndicator health(CuckooClockManager manager) {
      return () -> Health.up().withDetails(healthDetails(manager)).build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
  static final class HealthOnBoot4 {
    @Bean(HEALTH)
    @ConditionalOnMissingBean(name = HEALTH)
    @org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator(
        "cuckooclock")
    org.springframework.boot.health.contributor.HealthIndicator health(CuckooClockManager manager) {
      return () ->
          org.springframework.boot.health.contributor.Health.up()
              .withDetails(healthDetails(manager))
              .build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(CachesEndpoint.class)
  static final class CachesOnBoot3 {
    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnAvailableEndpoint
    CachesEndpoint cuckooClockCachesEndpoint(
        ConfigurableListableBeanFactory beans, CuckooClockManager manager) {
      return new CachesEndpoint(CachesEndpointView.ofAll(beans, manager));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.cache.actuate.endpoint.CachesEndpoint.class)
  static final class CachesOnBoot4 {
    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnAvailableEndpoint
    org.springframework.boot.cache.actuate.endpoint.CachesEndpoint cuckooClockCachesEndpoint(
        ConfigurableListableBeanFactory beans, CuckooClockManager manager) {
      return new org.springframework.boot.cache.actuate.endpoint.CachesEndpoint(
          CachesEndpointView.ofAll(beans, manager));
    }
  }
}
