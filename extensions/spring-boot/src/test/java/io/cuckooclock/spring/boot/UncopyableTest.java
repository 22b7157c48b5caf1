package io.cuckooclock.spring.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Usage;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Logger;
import javax.cache.CacheException;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.context.ApplicationContext;

/** A cached method never fails for the cache's sake. */
class UncopyableTest {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  CacheAutoConfiguration.class, CuckooClockAutoConfiguration.class))
          .withBean(Methods.class);

  @EnableCaching
  static class Methods {
    @Cacheable(cacheNames = "results", key = "#key")
    public Object plain(Object key, Supplier<Object> body) {
      return body.get();
    }

    @Cacheable(cacheNames = "results", key = "#key", sync = true)
    public Object sync(Object key, Supplier<Object> body) {
      return body.get();
    }

    @CachePut(cacheNames = "results", key = "#key")
    public Object put(Object key, Object result) {
      return result;
    }
  }

  /** Has no {@code equals}. */
  static final class Query {
    final List<String> words = new ArrayList<>();
  }

  private static BufferedImage image() {
    return new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
  }

  private static Cache cache(ApplicationContext context) {
    return context.getBean(CacheManager.class).getCache("results");
  }

  private static Usage usage(ApplicationContext context) {
    return ((CuckooClockCache<?, ?>) cache(context).getNativeCache()).usage();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCallerGetsTheResultAndNothingIsCached(boolean createOnDemand) {
    runner
        .withBean(SimpleMeterRegistry.class)
        .withPropertyValues(
            "cuckooclock.caches=results", "cuckooclock.create-on-demand=" + createOnDemand)
        .run(
            context -> {
              Methods methods = context.getBean(Methods.class);
              BufferedImage image = image();
              var results = List.of("first", "second", "third").iterator();
              var query = new Query();

              assertThat(methods.plain(1, () -> image)).isSameAs(image);
              assertThat(methods.sync(1, () -> image)).isSameAs(image);
              assertThat(methods.plain(query, results::next)).isEqualTo("first");
              assertThat(methods.sync(query, results::next)).isEqualTo("second");
              assertThat(methods.put(query, results.next())).isEqualTo("third");

              assertThat(cache(context)).isInstanceOf(JCacheCache.class);
              assertThat(usage(context).entries()).isZero();
              assertThat(usage(context).copyFailures()).isEqualTo(5);
              var meters = context.getBean(MeterRegistry.class);
              assertThat(meters.get("cache.copy.failures").functionCounter().count()).isEqualTo(5);
            });
  }

  @Test
  void anOlderValueGoes() {
    runner.run(
        context -> {
          Methods methods = context.getBean(Methods.class);
          methods.put(1, "old");
          methods.put(1, image());

          assertThat(methods.plain(1, () -> "new")).isEqualTo("new");
        });
  }

  @Test
  void oneWarningNamesTheCacheTheClassAndTheWayOut() {
    List<String> warnings = new ArrayList<>();
    Logger log = Logger.getLogger("io.cuckooclock");
    runner.run(
        context -> {
          log.setFilter(line -> !warnings.add(line.getMessage()));
          try {
            context.getBean(Methods.class).plain(1, UncopyableTest::image);
            context.getBean(Methods.class).sync(2, UncopyableTest::image);
          } finally {
            log.setFilter(null);
          }
        });

    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("\"results\"", "BufferedImage", "store-by-value");
  }

  @Test
  void putIfAbsentAndTheStandardsApiStillThrow() {
    runner.run(
        context -> {
          JCacheCache cache = (JCacheCache) cache(context);

          assertThatThrownBy(() -> cache.putIfAbsent(1, image()))
              .isInstanceOf(CacheException.class);
          assertThatThrownBy(() -> cache.getNativeCache().put(1, image()))
              .isInstanceOf(CacheException.class);
        });
  }

  @Test
  void aMethodsOwnFailureToCopyStillReachesItsCaller() {
    runner.run(
        context -> {
          var jcache = ((JCacheCache) cache(context)).getNativeCache();
          Supplier<Object> body = () -> jcache.putIfAbsent(2, image());

          assertThatThrownBy(() -> context.getBean(Methods.class).sync(1, body))
              .hasMessageContaining("Cannot copy");
          assertThat(usage(context).copyFailures()).isZero();
        });
  }

  @Test
  void theWriterStillGetsTheValueAndDeletesNothing() {
    var writer = new Journal();
    runner
        .withBean(
            CuckooClockConfiguration.class,
            () ->
                new CuckooClockConfiguration<>()
                    .setWriteThrough(true)
                    .setCacheWriterFactory(() -> writer))
        .run(
            context -> {
              Methods methods = context.getBean(Methods.class);
              BufferedImage image = image();
              methods.put(1, "old");
              methods.put(1, image);
              methods.sync(2, () -> image);
              methods.put(new Query(), "by an odd key");

              assertThat(writer.calls).containsExactly("old", image, image, "by an odd key");
            });
  }

  private static final class Journal implements CacheWriter<Object, Object> {
    final List<Object> calls = new ArrayList<>();

    @Override
    public void write(javax.cache.Cache.Entry<?, ?> entry) {
      calls.add(entry.getValue());
    }

    @Override
    public void writeAll(Collection<javax.cache.Cache.Entry<?, ?>> entries) {
      entries.forEach(this::write);
    }

    @Override
    public void delete(Object key) {
      calls.add("deleted " + key);
    }

    @Override
    public void deleteAll(Collection<?> keys) {
      keys.forEach(this::delete);
    }
  }
}
