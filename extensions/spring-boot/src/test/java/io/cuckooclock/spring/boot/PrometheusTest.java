package io.cuckooclock.spring.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.micrometer.CuckooClockMetrics;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Tag;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.URI;
import java.util.List;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.actuate.metrics.cache.CacheMetricsRegistrar;
import org.springframework.boot.actuate.metrics.cache.JCacheCacheMeterBinderProvider;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.jcache.JCacheCache;

/** Our binder beside Boot's, on the registry that refuses meters with differing tags. */
class PrometheusTest {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void withoutTheStarterEachMeterIsThereOnce(boolean bootComesFirst) {
    try (CacheManager manager =
        new CuckooClockCachingProvider().getCacheManager(URI.create("meters"), null)) {
      var counting = new MutableConfiguration<>().setStatisticsEnabled(true);
      var books = new JCacheCache(manager.createCache("books", counting));
      var boots =
          new CacheMetricsRegistrar(registry, List.of(new JCacheCacheMeterBinderProvider()));
      FunctionCounter.builder("cache.puts", this, unused -> 0)
          .tags("cache", "remote", "name", "remote", "cache.manager", "redis")
          .register(registry);

      if (bootComesFirst) {
        boots.bindCacheToRegistry(books, Tag.of("cache.manager", "cacheManager"));
      }
      new CuckooClockMetrics(manager).bindTo(registry);
      if (!bootComesFirst) {
        boots.bindCacheToRegistry(books, Tag.of("cache.manager", "cacheManager"));
      }
      manager.createCache("later", counting);
      books.put(1, "one");

      assertThat(lines("cache_puts_total"))
          .hasSize(3)
          .filteredOn(line -> line.endsWith(" 1.0"))
          .singleElement()
          .asString()
          .contains("name=\"books\"", bootComesFirst ? "cacheManager" : "cuckooclock");
      assertThat(lines("cache_gets_total")).hasSize(4);
      assertThat(lines("cache_removals")).hasSize(2);
      assertThat(lines("cache_bytes")).hasSize(2);
    }
  }

  @Test
  void aBinderBesideTheStartersDoublesNothing() {
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(CuckooClockAutoConfiguration.class))
        .withBean(PrometheusMeterRegistry.class, () -> registry)
        .withPropertyValues("cuckooclock.caches=books")
        .run(
            context -> {
              new CuckooClockMetrics(context.getBean(CacheManager.class)).bindTo(registry);

              assertThat(lines("cache_puts_total")).hasSize(1);
              assertThat(lines("cuckooclock_bytes")).hasSize(1);
            });
  }

  private List<String> lines(String meter) {
    return registry.scrape().lines().filter(line -> line.startsWith(meter)).toList();
  }
}
