package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.MB;
import static io.cuckooclock.internal.settings.Samples.bare;
import static io.cuckooclock.internal.settings.Samples.lines;
import static io.cuckooclock.internal.settings.Samples.properties;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.internal.budget.Limit;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.cache.CacheException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManagerSettingsTest {
  private static final URI DEFAULT = URI.create("urn:cuckooclock:default");
  private static final String BUDGET = "cuckooclock.budget";

  private Path classPath;
  private URLClassLoader loader;

  @BeforeEach
  void createClassPath(@TempDir Path directory) throws IOException {
    classPath = Files.createDirectory(directory.resolve("my app"));
    loader = new URLClassLoader(new URL[] {classPath.toUri().toURL()}, null);
  }

  @AfterEach
  void cleanUp() throws IOException {
    System.clearProperty(BUDGET);
    loader.close();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(classPath.resolve(name), text);
  }

  private ManagerSettings load(Object uri) {
    return ManagerSettings.load(URI.create(uri.toString()), loader, new Properties());
  }

  private ManagerSettings loadWith(Properties argument) {
    return ManagerSettings.load(DEFAULT, loader, argument);
  }

  @Test
  void withNoSettingsAllManagersShareAQuarterOfTheHeap() {
    ManagerSettings settings = load(DEFAULT);

    assertThat(settings.budget().bytes()).isEqualTo(Runtime.getRuntime().maxMemory() / 4);
    assertThat(settings.budget())
        .isEqualTo(load("another").budget())
        .hasSameHashCodeAs(load("third").budget());
    assertThat(settings.declaredCaches()).isEmpty();
    assertThat(settings.createOnDemand()).isFalse();
    assertThat(settings.invalidation()).isEmpty();
    assertThat(settings.summary()).contains("no settings file", "25% of the heap");
  }

  @Test
  void everyWayToOneFileLeadsToOneBudget() throws IOException {
    Path file = write("cuckooclock.properties", BUDGET + " = 3MB");
    SharedBudgetSettings budget = load(DEFAULT).budget();

    assertThat(budget.bytes()).isEqualTo(3 * MB);
    assertThat(
            List.of(
                "just-a-name",
                "classpath:cuckooclock.properties",
                "classpath:/cuckooclock.properties",
                "classpath://cuckooclock.properties",
                "cuckooclock.properties",
                file.toUri(),
                file.toUri() + "#second",
                file.toUri().getRawPath(),
                classPath.toFile().toURI() + "./cuckooclock.properties"))
        .allSatisfy(uri -> assertThat(load(uri).budget()).isEqualTo(budget));
    assertThat(load(write("copy.conf", BUDGET + " = 3MB").toUri()).budget()).isNotEqualTo(budget);
  }

  @Test
  void findsTheFileThroughALoaderThatEscapesNothing() throws IOException {
    Path directory = Files.createDirectory(classPath.resolve("c++ [old]"));
    Path file = Files.writeString(directory.resolve("cuckooclock.properties"), BUDGET + " = 3MB");
    @SuppressWarnings("deprecation") // It is how such loaders come by their URLs.
    URL unescaped = directory.toFile().toURL();

    try (URLClassLoader careless = new URLClassLoader(new URL[] {unescaped}, null)) {
      assertThat(ManagerSettings.load(DEFAULT, careless, new Properties()).budget())
          .isEqualTo(load(file.toUri()).budget());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ehcache.xml", "/ehcache.xml"})
  void aBareNameOfAnXmlFileIsRefusedIfTheFileExists(String uri) throws IOException {
    assertThat(load(uri).summary()).contains("no settings file");

    write("ehcache.xml", "<config/>");

    assertThatThrownBy(() -> load(uri))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("ehcache.xml", "is XML");
  }

  @ParameterizedTest
  @ValueSource(classes = {byte[].class, long[].class, String[].class})
  void aTypeMayBeAnArray(Class<?> type) {
    ManagerSettings settings = lines("cache.a.value-type = " + type.getSimpleName());

    assertThat(bare(settings, "a").configuration().getValueType()).isEqualTo(type);
  }

  @Test
  void readsFromAJar() throws IOException {
    Path jar = classPath.resolve("app.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("cuckooclock.properties"));
      out.write((BUDGET + " = 5MB").getBytes(UTF_8));
    }
    String entry = "jar:" + jar.toUri() + "!/cuckooclock.properties";

    try (URLClassLoader inJar =
        new URLClassLoader(new URL[] {jar.toFile().toURI().toURL()}, null)) {
      SharedBudgetSettings budget = ManagerSettings.load(DEFAULT, inJar, new Properties()).budget();
      assertThat(budget.bytes()).isEqualTo(5 * MB);
      assertThat(load(entry).budget()).isEqualTo(budget);
      assertThat(load(entry + "#second").budget()).isEqualTo(budget);
    }
    assertThatThrownBy(() -> load("jar:" + jar.toUri() + "!/other.properties"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("other.properties");
  }

  @Test
  void aFileThatCannotBeReadNeverFallsBackToDefaults() throws IOException {
    write("cuckooclock.properties", BUDGET + " = 3MB");

    assertThat(
            List.of(
                "classpath:missing.conf",
                "missing.properties",
                "vfs:/content/app.war/cuckooclock.properties",
                "jar:nonsense",
                classPath.resolve("missing.conf").toUri(),
                classPath.toUri()))
        .allSatisfy(
            uri ->
                assertThatThrownBy(() -> load(uri))
                    .isInstanceOf(CacheException.class)
                    .hasMessageContainingAll("settings file", "correct the manager's URI"));
  }

  /** Only locates the file, which opens nothing even if the check should break. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://config.invalid/cuckooclock.properties",
        "HTTPS://config.invalid/cuckooclock.properties?v=1",
        "ftp://config.invalid/cuckooclock.properties",
        "file://config.invalid/cuckooclock.properties",
        "jar:http://config.invalid/app.jar!/cuckooclock.properties",
        "jar:file://config.invalid/app.jar!/cuckooclock.properties"
      })
  void nothingIsFetchedFromANetwork(URI uri) {
    assertThatThrownBy(() -> SettingsFile.locate(uri, loader))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("nothing is fetched from a network");
  }

  @Test
  void aFileMayHaveOneMegabyteAndNoMore() throws IOException {
    String full = BUDGET + " = 3MB\n#";
    full += "-".repeat(SettingsFile.MAX_BYTES - full.length());

    assertThat(load(write("full.properties", full).toUri()).budget().bytes()).isEqualTo(3 * MB);
    URI tooLarge = write("large.properties", full + "-").toUri();
    assertThatThrownBy(() -> load(tooLarge))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("large.properties", "larger than 1 MB");
  }

  @Test
  void laterSourcesWinEvenOverABudgetThatThisHeapCannotHold() throws IOException {
    write("cuckooclock.properties", BUDGET + " = 1000TB");
    Properties argument = properties(BUDGET, "2MB");

    assertThat(loadWith(argument).budget().bytes()).isEqualTo(2 * MB);
    assertThat(loadWith(argument).budget()).isNotEqualTo(loadWith(argument).budget());

    System.setProperty(BUDGET, "1MB");
    assertThat(loadWith(argument).budget().bytes()).isEqualTo(MB);
    assertThat(loadWith(argument).budget()).isEqualTo(load("another").budget());
    assertThat(loadWith(argument).summary())
        .contains("cuckooclock.properties", "1 MB (from system properties)");
  }

  @Test
  void aLaterSourceReplacesALimitOfAnotherKindButItsPatternYieldsToAName() throws IOException {
    write(
        "cuckooclock.properties",
        "cuckooclock.cache.a.budget = 1MB\ncuckooclock.cache.b.budget = 1MB");
    Properties argument = properties("cuckooclock.cache.a.max-entries", 5);
    argument.put("cuckooclock.cache.*.pinned", true);

    assertThat(bare(loadWith(argument), "a").limit()).isEqualTo(Limit.entries(5));
    assertThat(bare(loadWith(argument), "b").limit()).isEqualTo(Limit.bytes(MB));
  }

  @Test
  void theArgumentMayHoldDefaultsObjectsAndForeignKeys() {
    Properties argument = new Properties(properties("cuckooclock.create-on-demand", "true"));
    argument.put("cuckooclock.cache.a.key-type", Long.class);
    argument.put("cuckooclock.caches", List.of("a", "b"));
    argument.put("javax.cache.test", new Object());
    argument.put(1, 2);
    ManagerSettings settings = loadWith(argument);

    assertThat(settings.createOnDemand()).isTrue();
    assertThat(settings.declaredCaches()).containsExactly("a", "b");
    assertThat(bare(settings, "a").configuration().getKeyType()).isEqualTo(Long.class);
  }

  @Test
  void aPrefixInTheWrongCaseIsNotIgnored() {
    assertThatThrownBy(() -> loadWith(properties("CuckooClock.budget", "1MB")))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("the manager's properties", "did you mean \"cuckooclock.budget\"");
  }

  @Test
  void theSummaryAddsUpTheBudgets() {
    assertThat(
            lines(
                    "budget = 64MB",
                    "cache.a.budget = 1MB",
                    "cache.b*.budget = 2MB",
                    "caches = b1, b2")
                .summary())
        .isEqualTo(
            "CuckooClock: settings from \"app.properties\"; shared budget 64 MB, 69 MB with the named caches' own");
  }

  @Test
  void invalidationHasDefaultsAndIsOffWithoutAServer() {
    assertThat(lines("invalidation.uri = redis://cache?timeout=1s").invalidation())
        .contains(
            new InvalidationSettings(
                "redis://cache?timeout=1s",
                "cuckooclock",
                Duration.ofSeconds(2),
                Duration.ofSeconds(2),
                Duration.ofSeconds(10)));
    assertThat(
            lines(
                    "invalidation.uri: redis://cache",
                    "invalidation.channel = shop",
                    "invalidation.max-staleness = 1m",
                    "invalidation.max-staleness-in-failure = 5m")
                .invalidation())
        .contains(
            new InvalidationSettings(
                "redis://cache",
                "shop",
                Duration.ofMinutes(1),
                Duration.ofMinutes(5),
                Duration.ofMinutes(1)));
    assertThat(lines("invalidation.uri =", "invalidation.channel = shop").invalidation()).isEmpty();
  }

  @Test
  void reportsSettingsThatMatchedNoCache() {
    ManagerSettings settings =
        lines(
            "cache.*.statistics = true",
            "cache.boks.max-entries = 1",
            "cache.authors.max-entries = 1",
            "cache.auth*.management = true",
            "cache.search-*.max-entries = 1");

    assertThat(Samples.unused(settings, "books", "authors"))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(
                        "line 2", "cuckooclock.cache.boks.max-entries", "nearest is \"books\""),
            line -> assertThat(line).contains("line 5", "no cache that matches \"search-*\""));
  }

  @Test
  void theReportOfUnusedSettingsIsShort() {
    ManagerSettings settings =
        lines(
            IntStream.range(0, 100)
                .mapToObj(i -> "cache." + i + ".pinned = true")
                .toArray(String[]::new));

    assertThat(Samples.unused(settings)).hasSize(21).last().asString().contains("80 more");
  }
}
