package io.cuckooclock.shop;

import org.springframework.boot.autoconfigure.cache.CacheType;
import org.springframework.boot.autoconfigure.cache.JCacheManagerCustomizer;
import org.springframework.boot.test.autoconfigure.core.AutoConfigureCache;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;

/** Names the types that are in another package on each Boot line. */
@DataJpaTest(showSql = false)
@AutoConfigureCache(cacheProvider = CacheType.JCACHE)
class JpaSliceTest extends JpaSliceCases {
  @TestConfiguration(proxyBeanMethods = false)
  static class Customizer {
    @Bean
    JCacheManagerCustomizer customizer() {
      return JpaSliceCases::customize;
    }
  }
}
