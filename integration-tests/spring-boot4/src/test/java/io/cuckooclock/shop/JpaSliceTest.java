package io.cuckooclock.shop;

import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration;
import org.springframework.boot.cache.autoconfigure.JCacheManagerCustomizer;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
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
