package io.cuckooclock.moving;

import static io.cuckooclock.moving.Contexts.manager;
import static io.cuckooclock.moving.Contexts.settings;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** A setting either applies or is warned of. */
class VoidSettingsTest {
  @RegisterExtension final Logged logged = new Logged();

  @TempDir private Path directory;

  private final ApplicationContextRunner contexts =
      Contexts.withStarter().withPropertyValues(Contexts.NO_SETTINGS_FILE);

  private ApplicationContextRunner withVariables(Map<String, Object> variables) {
    return contexts.withInitializer(
        context ->
            context
                .getEnvironment()
                .getPropertySources()
                .addLast(new SystemEnvironmentPropertySource("test-systemEnvironment", variables)));
  }

  @Test
  void aVariableReachesACacheThatItCannotSpell() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("app.properties"), "cuckooclock.cache.usersByLogin.max-entries = 9");
    withVariables(
            Map.of(
                "CUCKOOCLOCK_CACHE_USERSBYLOGIN_MAXENTRIES", "1",
                "CUCKOOCLOCK_CACHE_COM_EXAMPLE_BOOK_NATURAL_ID_MAX_ENTRIES", "2",
                "cuckooclock_cache_shop_top_ten_maxentries", "3",
                "CUCKOOCLOCK_CACHE_OUTRANKED_MAXENTRIES", "4"))
        .withPropertyValues(
            "spring.cache.jcache.config=" + file.toUri(),
            "cuckooclock.cache.*.max-entries=8",
            "cuckooclock.cache.outRanked.max-entries=5")
        .run(
            context -> {
              Map.of(
                      "usersByLogin", 1,
                      "com.example.Book##NaturalId", 2,
                      "shop:top-ten", 3,
                      "outRanked", 5,
                      "users", 8)
                  .forEach(
                      (cache, limit) ->
                          assertThat(settings(context, cache).getMaxEntries())
                              .as(cache)
                              .hasValue(limit));
            });

    assertThat(logged.warnings()).isEmpty();
  }

  @Test
  void aMistypedVariableIsReportedOnceAndInTime() {
    withVariables(
            Map.of(
                "CUCKOOCLOCK_BUGDET", "1MB",
                "CUCKOOCLOCK_SERVICE_HOST", "ours only by name",
                "CUCKOOCLOCK_PORT_80_TCP", "ours only by name",
                "CUCKOOCLOCK_CACHE_BOOKZ_MAXENTRIES", "1"))
        .run(
            context -> {
              assertThat(logged.warnings()).singleElement().asString().contains("BUGDET");

              context.publishEvent(new ContextClosedEvent(context.getSourceApplicationContext()));

              assertThat(logged.warnings()).last().asString().contains("CACHE_BOOKZ_MAXENTRIES");
            });

    assertThat(logged.warnings()).hasSize(2);
  }

  @Test
  void anotherKindOfManagerIsWarnedOfAndGetsNoTwins() {
    ApplicationContextRunner listing =
        contexts.withPropertyValues("spring.cache.cache-names=books");
    listing
        .withPropertyValues("spring.cache.type=simple")
        .run(context -> assertThat(manager(context).getCacheNames()).isEmpty());
    listing
        .withBean("own", CacheManager.class, ConcurrentMapCacheManager::new)
        .run(context -> assertThat(manager(context).getCacheNames()).isEmpty());

    assertThat(logged.warnings())
        .satisfiesExactly(
            line -> assertThat(line).contains("no cuckooclock.*", "spring.cache.type=simple"),
            line -> assertThat(line).contains("no cuckooclock.*", "\"own\""));
  }

  @Test
  void whatWasWrittenForAnotherCacheIsWarnedOf() throws IOException {
    Files.writeString(directory.resolve("application.conf"), "caffeine.jcache {\n default {}\n}");
    URL[] classPath = {directory.toUri().toURL()};
    try (var loader = new URLClassLoader(classPath, getClass().getClassLoader())) {
      contexts
          .withClassLoader(loader)
          .withPropertyValues("spring.cache.redis.timeToLive=10m")
          .run(
              context ->
                  assertThat(logged.warnings())
                      .satisfiesExactly(
                          line -> assertThat(line).contains("spring.cache.redis"),
                          line -> assertThat(line).contains("application.conf")));
    }
  }
}
