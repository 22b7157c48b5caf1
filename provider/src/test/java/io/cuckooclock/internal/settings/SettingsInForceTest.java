package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.spi.CachingProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Settings as the provider's users meet them. */
class SettingsInForceTest {
  private static final String URL_HANDLERS = "java.protocol.handler.pkgs";

  private final CachingProvider provider = new CuckooClockCachingProvider();
  private final Logger log = Logger.getLogger("io.cuckooclock");

  @TempDir private Path directory;

  @AfterEach
  void cleanUp() {
    provider.close();
    log.setFilter(null);
    System.clearProperty(URL_HANDLERS);
  }

  private URI file(String text) throws IOException {
    return Files.writeString(directory.resolve("app.properties"), text).toUri();
  }

  @Test
  void aLimitInCodeHoldsAgainstAPattern() throws IOException {
    CacheManager manager =
        provider.getCacheManager(file("cuckooclock.cache.*.max-entries = 1"), null);
    Cache<String, byte[]> thumbnails =
        manager.createCache(
            "thumbnails",
            new CuckooClockConfiguration<String, byte[]>()
                .setBudget(8 * 1024 * 1024)
                .setEviction(Eviction.LRU)
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_HOUR)));

    assertThat(thumbnails.unwrap(CuckooClockCache.class).usage().budget()).hasValue(8 * MB);
  }

  @Test
  void aFileUnderAnApplicationServersSchemeIsRead() throws IOException {
    System.setProperty(URL_HANDLERS, getClass().getPackageName());
    URI uri =
        URI.create(
            "appserver:" + file("cuckooclock.cache.com.example.Book.max-entries = 2").getRawPath());
    Cache<Object, Object> books =
        provider
            .getCacheManager(uri, null)
            .createCache("com.example.Book", new MutableConfiguration<>());
    List.of(1, 2, 3).forEach(id -> books.put(id, "book"));

    assertThat(books).hasSize(2);
  }

  @Test
  void theLogNamesTheFileAtTheStartAndUnusedSettingsAtTheEnd() throws IOException {
    List<String> lines = new CopyOnWriteArrayList<>();
    log.setFilter(
        line -> {
          lines.add(line.getLevel() + " " + line.getMessage());
          return false;
        });
    URI uri =
        file(
            "cuckooclock.budget = 2MB\ncuckooclock.cache.boks.pinned = true\ncuckooclock.cache.gone.pinned = true");
    try (CacheManager manager = provider.getCacheManager(uri, null)) {
      manager.createCache("books", new MutableConfiguration<>());
      manager.createCache("gone", new MutableConfiguration<>());
      manager.destroyCache("gone");
    }

    assertThat(lines)
        .filteredOn(line -> line.contains("app.properties"))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("INFO").contains("shared budget 2 MB"),
            line ->
                assertThat(line)
                    .startsWith("WARNING")
                    .contains("\"boks\"", "the nearest is \"books\""));
  }
}
