package io.cuckooclock.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.tck.app.Shop;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import javax.cache.Caching;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@link Shop} with nothing but the built jar and cache-api, and no JVM flag. */
class FreshJvmTest {
  private static final Path INSTALLED_JDKS = Path.of("/usr/lib/jvm");
  private static final Pattern FEATURE_RELEASE = Pattern.compile("JAVA_VERSION=\"(\\d+)");
  private static final String BY_PROPERTY =
      "-Djavax.cache.spi.CachingProvider=io.cuckooclock.spi.CuckooClockCachingProvider";

  /** As in "[0.002s][warning][perf,memops] Cannot use file", which depends on the machine. */
  private static final Pattern JVM_LOG = Pattern.compile("^\\[[\\d.,]+s *]\\[");

  @TempDir static Path work;
  private static String path;

  @BeforeAll
  static void compileTheProgramAsAModule() throws Exception {
    String jars = jarOf(CuckooClockCache.class) + File.pathSeparator + jarOf(Caching.class);
    Path classes = work.resolve("classes");
    Path descriptor =
        Files.writeString(
            work.resolve("module-info.java"),
            "module shop { requires io.cuckooclock; requires java.management; }");
    String source = "src/test/java/" + Shop.class.getName().replace('.', '/') + ".java";
    var messages = new StringWriter();
    var out = new PrintWriter(messages, true);

    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(out, out, "-p", jars, "-d", classes.toString(), descriptor.toString(), source);

    assertThat(messages.toString()).as("what javac says").isEmpty();
    path = classes + File.pathSeparator + jars;
  }

  @Test
  void theProviderUnderTestIsTheBuiltJar() throws URISyntaxException {
    assertThat(jarOf(Caching.getCachingProvider().getClass()))
        .isRegularFile()
        .hasExtension("jar")
        .isEqualTo(jarOf(CuckooClockCache.class));
  }

  @ParameterizedTest(name = "{0}, module path: {1}, selected by property: {2}")
  @MethodSource("launches")
  void runsWithNoWarningAndExitsWithoutClose(Path jdk, boolean modular, boolean byProperty)
      throws Exception {
    assertRunsQuietly(jdk, modular, byProperty ? List.of(BY_PROPERTY) : List.of());
  }

  @Test
  void theJvmsOwnLogIsNotTakenForTheProviders() throws Exception {
    assertRunsQuietly(Path.of(System.getProperty("java.home")), false, List.of("-Xlog:gc"));
  }

  private static void assertRunsQuietly(Path jdk, boolean modular, List<String> options)
      throws Exception {
    Path answers = Files.createTempFile(work, "answers", ".txt");
    Path output = Files.createTempFile(work, "output", ".txt");
    Path log = Files.createTempFile(work, "log", ".txt");
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(options);
    String main = Shop.class.getName();
    command.addAll(
        modular ? List.of("-p", path, "-m", "shop/" + main) : List.of("-cp", path, main));
    command.add(answers.toString());
    var launcher =
        new ProcessBuilder(command).redirectOutput(output.toFile()).redirectError(log.toFile());
    launcher.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPTIONS"));

    Process jvm = launcher.start();
    try {
      assertThat(jvm.waitFor(2, TimeUnit.MINUTES) && jvm.exitValue() == 0)
          .as(
              "the JVM exits normally, after:%n%s%s",
              Files.readString(output), Files.readString(log))
          .isTrue();
    } finally {
      jvm.destroyForcibly();
    }

    assertThat(Files.readAllLines(log))
        .as("the log: the summary of limits and the eviction, each under a heading")
        .hasSize(4)
        .filteredOn(line -> line.startsWith(Level.INFO.getLocalizedName() + ": "))
        .hasSize(2);
    assertThat(Files.readAllLines(output)).as("standard output").allMatch(JVM_LOG.asPredicate());
    assertThat(Files.readAllLines(answers))
        .containsExactly(
            "kept tea", "charged true", "expired true", "managed true", "named module " + modular);
  }

  static List<Arguments> launches() throws IOException {
    List<Arguments> launches = new ArrayList<>();
    for (Path jdk : thisAndNewerJdks().values()) {
      for (boolean modular : List.of(false, true)) {
        launches.add(Arguments.of(jdk, modular, false));
        launches.add(Arguments.of(jdk, modular, true));
      }
    }
    return launches;
  }

  private static Map<Integer, Path> thisAndNewerJdks() throws IOException {
    int running = Runtime.version().feature();
    var byRelease = new TreeMap<>(Map.of(running, Path.of(System.getProperty("java.home"))));
    if (Files.isDirectory(INSTALLED_JDKS)) {
      try (var homes =
          Files.newDirectoryStream(INSTALLED_JDKS, home -> Files.exists(home.resolve("release")))) {
        for (Path home : homes) {
          var release = FEATURE_RELEASE.matcher(Files.readString(home.resolve("release")));
          if (release.find()) {
            byRelease.putIfAbsent(Integer.parseInt(release.group(1)), home);
          }
        }
      }
    }
    return byRelease.tailMap(running);
  }

  private static Path jarOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
