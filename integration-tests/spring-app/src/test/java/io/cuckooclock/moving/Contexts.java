package io.cuckooclock.moving;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** Small contexts with the starter and Boot's cache support, on either Boot line. */
final class Contexts {
  /** A property that keeps the shop's settings file, which is on this class path, out of a test. */
  static final String NO_SETTINGS_FILE = "spring.cache.jcache.config=classpath:empty.properties";

  private Contexts() {}

  @EnableCaching
  static class Caching {}

  static ApplicationContextRunner withStarter() {
    Stream<String> autoConfigurations =
        Stream.of(
            "io.cuckooclock.spring.boot.CuckooClockAutoConfiguration",
            "io.cuckooclock.spring.boot.StarterOffAutoConfiguration",
            "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration",
            "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration");
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(present(autoConfigurations)))
        .withUserConfiguration(Caching.class);
  }

  static Class<?>[] present(Stream<String> classNames) {
    return classNames
        .filter(name -> ClassUtils.isPresent(name, null))
        .map(name -> ClassUtils.resolveClassName(name, null))
        .toArray(Class<?>[]::new);
  }

  static CuckooClockManager manager(ApplicationContext context) {
    return context.getBean(CuckooClockManager.class);
  }

  /** The cache as Spring finds or creates it. */
  static CuckooClockCache<?, ?> cache(ApplicationContext context, String name) {
    return (CuckooClockCache<?, ?>)
        context.getBean(CacheManager.class).getCache(name).getNativeCache();
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  static CuckooClockConfiguration<?, ?> settings(ApplicationContext context, String name) {
    return cache(context, name).getConfiguration(CuckooClockConfiguration.class);
  }
}
