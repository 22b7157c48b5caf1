package io.cuckooclock.spring.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;

class EnvironmentSettingsTest {
  private final StandardEnvironment environment = new StandardEnvironment();

  private void addYaml(String yaml) throws IOException {
    new YamlPropertySourceLoader()
        .load(yaml, new ByteArrayResource(yaml.getBytes(UTF_8)))
        .forEach(environment.getPropertySources()::addFirst);
  }

  private Properties settings() {
    return EnvironmentSettings.read(environment);
  }

  @Test
  void keepsCacheNamesAndNormalizesTheRest() throws IOException {
    addYaml(
        """
        size: 8MB
        cuckooclock:
          budget: ${size}
          createOnDemand: on
          caches: [books, authors]
          invalidation:
          cache:
            "*": {statistics: false}
            "[search-*]": {max_entries: 5}
            com.example.Book: {expireAfterWrite: 10m}
            "[com.example.Book.authors]": {pinned: true}
            "app:users": {ttl: 1m}
            "[app:orders]": {ttl: 2m}
            empty:
            com.example.Empty:
        """);

    assertThat(settings())
        .isEqualTo(
            Map.of(
                "cuckooclock.budget", "8MB",
                "cuckooclock.create-on-demand", "true",
                "cuckooclock.caches", "books,authors",
                "cuckooclock.cache.*.statistics", "false",
                "cuckooclock.cache.search-*.max-entries", "5",
                "cuckooclock.cache.com.example.Book.expire-after-write", "10m",
                "cuckooclock.cache.com.example.Book.authors.pinned", "true",
                "cuckooclock.cache.app:users.ttl", "1m",
                "cuckooclock.cache.app:orders.ttl", "2m"));
  }

  @Test
  void aStrongerSourceReplacesAWholeSetting() throws IOException {
    addYaml(
        "cuckooclock: {budget: '${unset}', caches: [a, b], cache.a: {budget: 1MB, management: true}}");
    addYaml("cuckooclock: {budget: 2MB, caches: [c], cache.a.max-entries: 5}");

    assertThat(settings())
        .isEqualTo(
            Map.of(
                "cuckooclock.budget", "2MB",
                "cuckooclock.caches", "c",
                "cuckooclock.cache.a.max-entries", "5",
                "cuckooclock.cache.a.management", "true"));
  }

  @Test
  void readsListsOfTypesInAnySpelling() throws IOException {
    addYaml("cuckooclock: {sharedTypes: [a.B, 'c.*'], immutable-types: [d.E, f.G]}");
    environment
        .getPropertySources()
        .addFirst(
            new SystemEnvironmentPropertySource(
                "variables", Map.of("CUCKOOCLOCK_IMMUTABLE_TYPES_0", "h.I$J")));

    assertThat(settings())
        .isEqualTo(
            Map.of("cuckooclock.shared-types", "a.B,c.*", "cuckooclock.immutable-types", "h.I$J"));
  }

  @Test
  void readsEnvironmentVariables() throws IOException {
    addYaml("cuckooclock.cache.com.example.Book.budget: 1MB");
    Map<String, Object> variables =
        Map.of(
            "CUCKOOCLOCK_BUDGET", "10%",
            "CUCKOOCLOCK_CACHES_0", "a",
            "CUCKOOCLOCK_CACHES_1", "b",
            "CUCKOOCLOCK_INVALIDATION_MAXSTALENESS", "1s",
            "CUCKOOCLOCK_CACHE_COM_EXAMPLE_BOOK_MAX_ENTRIES", "5",
            "CUCKOOCLOCK_CACHE_USERS_EXPIREAFTERWRITE", "1m",
            "CUCKOOCLOCK_SERVICE_PORT", "80");
    environment
        .getPropertySources()
        .addFirst(new SystemEnvironmentPropertySource("variables", variables));

    assertThat(settings())
        .isEqualTo(
            Map.of(
                "cuckooclock.budget", "10%",
                "cuckooclock.caches", "a,b",
                "cuckooclock.invalidation.max-staleness", "1s",
                "cuckooclock.cache.com.example.Book.max-entries", "5",
                "cuckooclock.cache.users.expire-after-write", "1m"));
  }

  @Test
  void aVariableFindsACacheThatSpringLists() throws IOException {
    addYaml("spring.cache.cache-names: [userProfiles]");
    Map<String, Object> variables = Map.of("CUCKOOCLOCK_CACHE_USERPROFILES_MAXENTRIES", "5");
    environment
        .getPropertySources()
        .addFirst(new SystemEnvironmentPropertySource("variables", variables));

    assertThat(settings()).isEqualTo(Map.of("cuckooclock.cache.userProfiles.max-entries", "5"));
  }

  @Test
  void thePartsOfACompositeSourceKeepTheirOrder() {
    var composite = new CompositePropertySource("server");
    composite.addPropertySource(
        new MapPropertySource("profile", Map.of("cuckooclock.cache.a.maxEntries", "5")));
    composite.addPropertySource(
        new MapPropertySource("defaults", Map.of("cuckooclock.cache.a.budget", "1MB")));
    environment.getPropertySources().addFirst(composite);

    assertThat(settings()).isEqualTo(Map.of("cuckooclock.cache.a.max-entries", "5"));
  }

  @Test
  void twoSpellingsMustAgree() throws IOException {
    addYaml("cuckooclock.cache.a: {max-entries: 5, maxEntries: 6}");

    assertThatIllegalStateException()
        .isThrownBy(this::settings)
        .withMessageContaining("cuckooclock.cache.a.max-entries");
  }

  @Test
  void anUnresolvedPlaceholderIsReportedWithoutThePassword() throws IOException {
    addYaml("cuckooclock.invalidation.uri: redis://:s3cret@${unset}");

    assertThatIllegalStateException()
        .isThrownBy(this::settings)
        .withMessageContainingAll("cuckooclock.invalidation.uri", "placeholder")
        .withMessageNotContaining("s3cret")
        .withNoCause();
  }

  @Test
  void theJarDescribesTheKeysToIdes() throws IOException {
    assertThat(
            new ClassPathResource("META-INF/spring-configuration-metadata.json")
                .getContentAsString(UTF_8))
        .contains(
            "\"cuckooclock.budget\"",
            "\"cuckooclock.shared-types\"",
            "\"cuckooclock.immutable-types\"",
            "Heap that all caches share",
            "\"cuckooclock.invalidation.max-staleness\"",
            CuckooClockProperties.Cache.class.getName());
  }
}
