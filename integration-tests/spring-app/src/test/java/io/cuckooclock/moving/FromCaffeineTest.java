package io.cuckooclock.moving;

import static io.cuckooclock.moving.Contexts.cache;
import static io.cuckooclock.moving.Contexts.manager;
import static io.cuckooclock.moving.Contexts.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockConfiguration;
import java.awt.image.BufferedImage;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.expiry.CreatedExpiryPolicy;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationContext;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.util.ClassUtils;

/** An application that ran on Caffeine, with its properties as they were. */
class FromCaffeineTest {
  private static final String SPEC = "spring.cache.caffeine.spec=";

  @RegisterExtension final Logged logged = new Logged();

  private final ApplicationContextRunner contexts =
      Contexts.withStarter().withPropertyValues(Contexts.NO_SETTINGS_FILE);

  @EnableAutoConfiguration
  @EnableCaching
  static class Application {}

  static class Methods {
    private final AtomicInteger calls = new AtomicInteger();

    @Cacheable("books")
    public @Nullable String missing(String title) {
      calls.incrementAndGet();
      return null;
    }

    @Cacheable(cacheNames = "limits", sync = true)
    public AtomicInteger requestsOf(String user) {
      return new AtomicInteger();
    }

    @Cacheable("covers")
    public BufferedImage cover(Object withoutEquals) {
      return new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    }

    public int calls() {
      return calls.get();
    }
  }

  private static @Nullable Duration lifetime(ApplicationContext context, String cache) {
    var lifetime =
        settings(context, cache).getExpiryPolicyFactory().create().getExpiryForCreation();
    return lifetime.isEternal()
        ? null
        : Duration.of(lifetime.getDurationAmount(), lifetime.getTimeUnit().toChronoUnit());
  }

  @Test
  void itRunsAfterAChangeOfDependenciesAlone() {
    assertThat(ClassUtils.isPresent("com.github.benmanes.caffeine.cache.Caffeine", null)).isFalse();
    new ApplicationContextRunner()
        .withUserConfiguration(Application.class, Methods.class)
        .withPropertyValues(Contexts.NO_SETTINGS_FILE)
        .withPropertyValues(
            "spring.cache.type=caffeine",
            "spring.cache.cache-names=books,limits,covers",
            "spring.cache.caffeine.spec=initialCapacity=10,maximumSize=500,expireAfterWrite=10m,recordStats")
        .run(
            context -> {
              assertThat(manager(context).getCacheNames()).contains("books", "limits", "covers");
              Methods methods = context.getBean(Methods.class);

              assertThat(methods.missing("none")).isNull();
              assertThat(methods.missing("none")).isNull();
              assertThat(methods.calls()).isOne();
              methods.requestsOf("ada").incrementAndGet();
              assertThat(methods.requestsOf("ada")).hasValue(1);
              Object key = new Object();
              assertThat(methods.cover(key)).isSameAs(methods.cover(key));

              assertThat(lifetime(context, "books")).hasMinutes(10);
              assertThat(cache(context, "books").usage().maxEntries()).hasValue(500);
              assertThat(cache(context, "books").usage().hits()).isOne();
              assertThat(logged.notes())
                  .anyMatch(line -> line.matches(".*maximumSize=500.*expireAfterWrite=10m.*"));
              assertThat(logged.warnings())
                  .satisfiesExactly(
                      line -> assertThat(line).contains("spring.cache.type"),
                      line -> assertThat(line).contains("initialCapacity"));
            });
  }

  @Test
  void entriesExpireAndAreRefreshedAsTheSpecSays() {
    var nanos = new AtomicLong();
    contexts
        .withBean(
            CuckooClockConfiguration.class,
            () ->
                new CuckooClockConfiguration<>()
                    .setMaxEntries(9)
                    .setTimeSourceFactory(() -> nanos::get))
        .withPropertyValues(SPEC + "expireAfterWrite=3s,expireAfterAccess=2s,refreshAfterWrite=1s")
        .run(
            context -> {
              var books = context.getBean(CacheManager.class).getCache("books");
              books.put("idle", 1);
              books.put("read", 1);
              books.put("hot", 1);

              nanos.set(1_500_000_000L);
              assertThat(books.get("read")).isNotNull();
              books.get("hot", () -> 2);
              nanos.set(2_500_000_000L);
              assertThat(books.get("idle")).isNull();
              assertThat(books.get("read")).isNotNull();
              nanos.set(3_100_000_000L);
              assertThat(books.get("read")).isNull();
              assertThat(books.get("hot", Integer.class)).isEqualTo(2);
            });
  }

  @Test
  void theSpecYieldsToEverySetting() {
    contexts
        .withPropertyValues(
            SPEC + "maximumSize=500,expireAfterWrite=10m,refreshAfterWrite=5m,recordStats",
            "cuckooclock.caches=listed",
            "cuckooclock.cache.a*.expire-after-write=1m",
            "cuckooclock.cache.a*.pinned=false",
            "cuckooclock.cache.a*.statistics=false",
            "cuckooclock.cache.b*.reserve=1MB")
        .run(
            context -> {
              assertThat(lifetime(context, "authors")).hasMinutes(1);
              assertThat(settings(context, "authors").getMaxEntries()).isEmpty();
              assertThat(settings(context, "authors").getRefreshAfterWrite()).isEmpty();
              assertThat(settings(context, "authors").isStatisticsEnabled()).isFalse();
              assertThat(settings(context, "books").getReserve()).hasValue(1 << 20);
              assertThat(settings(context, "listed").getMaxEntries()).hasValue(500);
              assertThat(settings(context, "listed").isStoreByValue()).isTrue();
              assertThat(logged.notes())
                  .anyMatch(line -> line.contains("yields to \"cuckooclock.cache.a*.expire"));
            });
  }

  @Test
  void theSpecYieldsToTheCodeAndToABudget() {
    contexts
        .withBean(
            CuckooClockConfiguration.class,
            () ->
                new CuckooClockConfiguration<>()
                    .setExpiryPolicyFactory(
                        CreatedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ONE_HOUR)))
        .withPropertyValues(SPEC + "maximumSize=5,expireAfterWrite=1s", "cuckooclock.budget=8MB")
        .run(
            context -> {
              assertThat(lifetime(context, "books")).hasHours(1);
              assertThat(cache(context, "books").usage().budget()).hasValue(8 << 20);
              assertThat(logged.warnings()).singleElement().asString().contains("maximumSize=5");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "refreshAfterWrite=1m",
        "refreshAfterWrite=2m,expireAfterWrite=1m",
        "softValues,maximumSize=9223372036854775807,expireAfterAccess=PT9999999999999H",
        "weakKeys,maximumSize=0,expireAfterAccess=1s",
        "maximumWeight=5,expireAfterWrite=999999999d,expireAfterAccess=0s",
        "${undefined}"
      })
  void noSpecFailsTheStart(String spec) {
    contexts
        .withPropertyValues(SPEC + spec, "spring.cache.cache-names=books")
        .run(
            context -> {
              assertThat(context.getBean(CacheManager.class).getCache("books").get(1, () -> 2))
                  .isEqualTo(2);
              assertThat(logged.warnings()).singleElement().asString().contains("cannot give");
            });
  }

  @Test
  void theSpecNeverReachesARegionEvenIfSpringDeclaresIt() {
    contexts
        .withPropertyValues(
            "spring.cache.type=caffeine",
            "spring.cache.cache-names=books," + Account.REGION,
            SPEC + "maximumSize=5,expireAfterWrite=1s")
        .withBean(
            LocalContainerEntityManagerFactoryBean.class,
            () -> Units.on(Units.newDatabase(), Map.of("hibernate.cache.use_query_cache", "true")))
        .run(
            context -> {
              assertThat(lifetime(context, "books")).hasSeconds(1);
              for (String region : new String[] {Account.REGION, "default-query-results-region"}) {
                assertThat(lifetime(context, region)).isNull();
                assertThat(settings(context, region).getMaxEntries()).isEmpty();
                assertThat(settings(context, region).isStoreByValue()).isTrue();
              }

              context.getBean(CacheManager.class).getCache(Account.REGION).put("a method's", 1);

              assertThat(logged.warnings())
                  .last()
                  .asString()
                  .contains("does not reach", "accounts");
            });
  }
}
