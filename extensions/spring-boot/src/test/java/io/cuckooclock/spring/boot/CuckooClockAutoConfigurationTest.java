package io.cuckooclock.spring.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration;
import org.springframework.boot.autoconfigure.cache.JCacheManagerCustomizer;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;

class CuckooClockAutoConfigurationTest {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  CacheAutoConfiguration.class, CuckooClockAutoConfiguration.class))
          .withUserConfiguration(Caching.class);

  @Configuration(proxyBeanMethods = false)
  @EnableCaching
  static class Caching {}

  private static CuckooClockCache<?, ?> cache(ApplicationContext context, String name) {
    return (CuckooClockCache<?, ?>)
        context.getBean(CacheManager.class).getCache(name).getNativeCache();
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  private static CuckooClockConfiguration<?, ?> configuration(
      ApplicationContext context, String name) {
    return cache(context, name).getConfiguration(CuckooClockConfiguration.class);
  }

  @Test
  void springCreatesCachesOnDemandButTheJCacheManagerDoesNot() {
    runner
        .withPropertyValues("cuckooclock.cache.b*.maxEntries=5")
        .run(
            context -> {
              assertThat(cache(context, "books").usage().maxEntries()).hasValue(5);
              assertThat(context.getBean(CuckooClockManager.class).getCache("other")).isNull();
            });
  }

  @Test
  void cachesCanBeLimitedToThoseListedInEitherList() {
    runner
        .withPropertyValues(
            "cuckooclock.create-on-demand=false",
            "cuckooclock.caches=a,b",
            "spring.cache.cache-names=b,c")
        .run(
            context -> {
              assertThat(context.getBean(CacheManager.class).getCache("other")).isNull();
              assertThat(context.getBean(CacheManager.class).getCacheNames())
                  .containsExactlyInAnyOrder("a", "b", "c");
            });
  }

  @Test
  void twoContextsOnOneFileNeverCollide(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("app.properties"), "cuckooclock.budget = 3MB");
    ApplicationContextRunner each =
        runner.withPropertyValues(
            "spring.cache.cache-names=books", "spring.cache.jcache.config=" + file.toUri());
    each.run(
        first -> {
          first.getBean(CacheManager.class).getCache("books").put(1, "first");
          CuckooClockManager[] closed = new CuckooClockManager[1];
          each.run(
              second -> {
                assertThat(second.getBean(CacheManager.class).getCache("books").get(1)).isNull();
                closed[0] = second.getBean(CuckooClockManager.class);
              });

          assertThat(closed[0].isClosed()).isTrue();
          assertThat(closed[0].getURI())
              .isNotEqualTo(first.getBean(CuckooClockManager.class).getURI());
          assertThat(first.getBean(CacheManager.class).getCache("books").get(1, String.class))
              .isEqualTo("first");
          assertThat(cache(first, "books").usage().budget()).hasValue(3 << 20);
        });
  }

  @Test
  void aTypoStopsTheStart() {
    runner
        .withPropertyValues("cuckooclock.bugdet=1MB")
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .rootCause()
                    .isInstanceOf(CacheException.class)
                    .hasMessageContaining("did you mean \"cuckooclock.budget\""));
  }

  @Test
  void bootsCustomizersAndTemplateStillApply() {
    JCacheManagerCustomizer customizer =
        manager -> {
          if (manager.getCache("custom") == null) {
            manager.createCache("custom", new CuckooClockConfiguration<>().setMaxEntries(1));
          }
        };
    runner
        .withBean(JCacheManagerCustomizer.class, () -> customizer)
        .withBean(
            CuckooClockConfiguration.class, () -> new CuckooClockConfiguration<>().setMaxEntries(2))
        .run(
            context -> {
              assertThat(cache(context, "custom").usage().maxEntries()).hasValue(1);
              assertThat(cache(context, "other").usage().maxEntries()).hasValue(2);
            });
  }

  @Test
  void micrometerTurnsStatisticsOnUnlessTheSettingsSayNo() {
    runner
        .withBean(SimpleMeterRegistry.class)
        .withPropertyValues("cuckooclock.cache.quiet.statistics=false")
        .run(
            context -> {
              context.getBean(CacheManager.class).getCache("books").put(1, "a");

              assertThat(
                      context
                          .getBean(MeterRegistry.class)
                          .get("cache.puts")
                          .tag("name", "books")
                          .functionCounter()
                          .count())
                  .isEqualTo(1);
              assertThat(configuration(context, "quiet").isStatisticsEnabled()).isFalse();
            });
  }

  @Test
  void worksWithoutMicrometer() {
    runner
        .withClassLoader(new FilteredClassLoader("io.micrometer.core"))
        .run(
            context -> assertThat(configuration(context, "books").isStatisticsEnabled()).isFalse());
  }

  @Test
  void backsOffForTheApplicationsOwnManager() {
    runner
        .withBean(
            "own",
            javax.cache.CacheManager.class,
            () -> new CuckooClockCachingProvider().getCacheManager())
        .run(
            context ->
                assertThat(context)
                    .getBeanNames(javax.cache.CacheManager.class)
                    .containsExactly("own"));
  }
}
