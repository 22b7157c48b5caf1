package io.cuckooclock.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Usage;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The Java that the README and docs/api.md quote. */
class ReadmeExamplesTest {
  @AfterEach
  void closeManager() {
    Caching.getCachingProvider().getCacheManager().close();
  }

  @Test
  void firstExample() {
    CacheManager manager = Caching.getCachingProvider().getCacheManager();
    Cache<String, String> titles = manager.createCache("titles", new MutableConfiguration<>());
    titles.put("978-0141439518", "Pride and Prejudice");
    System.out.println(titles.get("978-0141439518"));

    assertThat(titles.get("978-0141439518")).isEqualTo("Pride and Prejudice");
  }

  @Test
  void loading() {
    CacheManager manager = Caching.getCachingProvider().getCacheManager();
    var configuration =
        new CuckooClockConfiguration<String, Double>()
            .setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(Duration.ONE_HOUR))
            .setRefreshAfterWrite(java.time.Duration.ofMinutes(1))
            .setExpiryJitter(0.1);
    @SuppressWarnings("unchecked") // unwrap cannot carry type arguments
    CuckooClockCache<String, Double> rates =
        manager.createCache("rates", configuration).unwrap(CuckooClockCache.class);

    CompletableFuture<Double> rate = rates.getAsync("EUR", currency -> askTheBank(currency));

    assertThat(rate.join()).isEqualTo(1.1);
    assertThat(rates.get("EUR")).isEqualTo(1.1);
  }

  private static CompletableFuture<Double> askTheBank(String currency) {
    return CompletableFuture.supplyAsync(() -> currency.equals("EUR") ? 1.1 : 1.0);
  }

  @Test
  void vendorApi() {
    CacheManager manager = Caching.getCachingProvider().getCacheManager();
    var configuration =
        new CuckooClockConfiguration<Long, String>()
            .setBudget(8 << 20)
            .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.TEN_MINUTES));
    @SuppressWarnings("unchecked") // unwrap cannot carry type arguments
    CuckooClockCache<Long, String> pages =
        manager.createCache("pages", configuration).unwrap(CuckooClockCache.class);

    String page = pages.get(7L, number -> "page " + number);
    pages.put(8L, "breaking news", java.time.Duration.ofSeconds(30));
    Usage usage = pages.usage();

    assertThat(page).isEqualTo("page 7");
    assertThat(usage.entries()).isEqualTo(2);
    assertThat(usage.budget()).hasValue(8 << 20);
  }
}
