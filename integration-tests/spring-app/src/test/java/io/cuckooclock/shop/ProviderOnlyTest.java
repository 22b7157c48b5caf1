package io.cuckooclock.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.cache.CacheException;
import javax.cache.Caching;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** How caches come to exist without the starter, and what goes wrong. */
class ProviderOnlyTest {
  private final ApplicationContextRunner contexts = ProviderOnly.contexts();

  @TempDir private Path directory;

  @AfterEach
  void closeWhatAFailedStartLeftOpen() {
    Caching.getCachingProvider().close();
  }

  private ApplicationContextRunner withFile(String text) throws IOException {
    Path file = Files.writeString(directory.resolve("app.properties"), text);
    return contexts.withPropertyValues("spring.cache.jcache.config=" + file.toUri());
  }

  @Test
  void onlyListedCachesExist() throws IOException {
    withFile("cuckooclock.caches = a")
        .withPropertyValues("spring.cache.cache-names=b")
        .run(
            context -> {
              assertThat(context.getBean(CacheManager.class).getCacheNames())
                  .containsExactlyInAnyOrder("a", "b");
              assertThat(context.getBean(CacheManager.class).getCache("c")).isNull();
            });
  }

  @Test
  void createOnDemandNeedsNoList() throws IOException {
    withFile("cuckooclock.create-on-demand = true")
        .run(context -> assertThat(context.getBean(CacheManager.class).getCache("c")).isNotNull());
  }

  @Test
  void aNameInBothListsSaysToDropOne() throws IOException {
    withFile("cuckooclock.caches = books")
        .withPropertyValues("spring.cache.cache-names=books")
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .rootCause()
                    .isInstanceOf(CacheException.class)
                    .hasMessageContainingAll(
                        "books", "cuckooclock.caches", "spring.cache.cache-names"));
  }

  @Test
  void anotherProvidersFileStopsTheStart() throws IOException {
    withFile("<infinispan/>")
        .run(
            context -> assertThat(context).getFailure().rootCause().hasMessageContaining("is XML"));
  }

  @Test
  void twoContextsShareOneManagerAndAreToldSo() {
    ApplicationContextRunner listing =
        contexts.withPropertyValues("spring.cache.cache-names=books");
    listing.run(
        first -> {
          Cache books = first.getBean(CacheManager.class).getCache("books");
          books.put(1, "kept");

          listing.run(
              second ->
                  assertThat(second)
                      .getFailure()
                      .rootCause()
                      .isInstanceOf(CacheException.class)
                      .hasMessageContainingAll("books", "urn:cuckooclock:default", "URI"));
          assertThat(books.get(1, String.class)).isEqualTo("kept");

          contexts.run(second -> assertThat(second).hasNotFailed());
          assertThatIllegalStateException()
              .isThrownBy(() -> books.get(1))
              .withMessageContainingAll("books", "urn:cuckooclock:default", "URI");
        });
  }
}
