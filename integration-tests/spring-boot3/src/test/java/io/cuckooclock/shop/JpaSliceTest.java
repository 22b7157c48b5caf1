package io.cuckooclock.shop;

import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration;
import org.springframework.boot.autoconfigure.cache.JCacheManagerCustomizer;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;

/** Names the types that are in another package on each Boot line. */
@DataJpaTest(showSql = false, properties = "spring.cache.type=jcache")
@ImportAutoConfiguration(CacheAutoConfiguration.class)
class JpaSliceTest extends JpaSliceCases {
  @TestConfiguration(proxyBeanMethods = false)
  static class Customizer {
    @Bean
    JCacheManagerCustomizer customizer() {
      return JpaSliceCases::customize;
    }
  }
}
