package io.cuckooclock.shop;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.util.ClassUtils;

/**
 * Small contexts in which Boot's cache support meets the provider's jar and nothing else of ours.
 */
final class ProviderOnly {
  private static final String ON_BOOT_3 =
      "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration";
  private static final String ON_BOOT_4 =
      "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration";

  private ProviderOnly() {}

  @EnableCaching
  static class Caching {}

  static ApplicationContextRunner contexts() {
    String autoConfiguration = ClassUtils.isPresent(ON_BOOT_4, null) ? ON_BOOT_4 : ON_BOOT_3;
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(ClassUtils.resolveClassName(autoConfiguration, null)))
        .withUserConfiguration(Caching.class)
        .withPropertyValues("spring.cache.type=jcache");
  }
}
