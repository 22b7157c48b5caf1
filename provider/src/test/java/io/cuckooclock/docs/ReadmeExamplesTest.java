package io.cuckooclock.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Usage;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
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
