package io.cuckooclock.spring.boot;

import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import javax.cache.CacheManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.cache.JCacheManagerCustomizer;
import org.springframework.boot.autoconfigure.cache.JCachePropertiesCustomizer;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The application's JCache customizers, which Boot applies only to a manager that it creates
 * itself. Their interfaces are in another package on each Boot line.
 */
record BootCustomizers(Consumer<Properties> ofProperties, List<Consumer<CacheManager>> ofManager) {
  void customize(Properties properties) {
    ofProperties.accept(properties);
  }

  void customize(CacheManager manager) {
    ofManager.forEach(each -> each.accept(manager));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(JCacheManagerCustomizer.class)
  static final class OnBoot3 {
    @Bean
    BootCustomizers cuckooClockBoot3Customizers(
        ObjectProvider<JCachePropertiesCustomizer> ofProperties,
        ObjectProvider<JCacheManagerCustomizer> ofManager) {
      return new BootCustomizers(
          properties -> ofProperties.orderedStream().forEach(each -> each.customize(properties)),
          ofManager.orderedStream().<Consumer<CacheManager>>map(each -> each::customize).toList());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.cache.autoconfigure.JCacheManagerCustomizer.class)
  static final class OnBoot4 {
    @Bean
    BootCustomizers cuckooClockBoot4Customizers(
        ObjectProvider<org.springframework.boot.cache.autoconfigure.JCachePropertiesCustomizer>
            ofProperties,
        ObjectProvider<org.springframework.boot.cache.autoconfigure.JCacheManagerCustomizer>
            ofManager) {
      return new BootCustomizers(
          properties -> ofProperties.orderedStream().forEach(each -> each.customize(properties)),
          ofManager.orderedStream().<Consumer<CacheManager>>map(each -> each::customize).toList());
    }
  }
}
