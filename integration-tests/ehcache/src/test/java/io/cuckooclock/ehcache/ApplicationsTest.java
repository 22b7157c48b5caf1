package io.cuckooclock.ehcache;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.ehcache.application.Library;
import io.cuckooclock.ehcache.application.Opener;
import io.cuckooclock.ehcache.application.Shop;
import io.cuckooclock.spring.boot.CuckooClockAutoConfiguration;
import io.cuckooclock.support.ChildJvm;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.cache.Cache;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The frameworks' applications run twice, with the same classes and files on two class paths. */
class ApplicationsTest {
  private static final String LINE_TO_DELETE =
      "-Dhibernate.javax.cache.provider=" + EhcacheCachingProvider.class.getName();

  @Test
  void aHibernateApplicationMovesByItsDependenciesAndOneLine() throws Exception {
    String main = Library.class.getName();
    try (var before = new ChildJvm("-cp", withEhcache(), LINE_TO_DELETE, main);
        var after = new ChildJvm("-cp", withCuckooClock(), main)) {
      assertHibernateBehavesAlike(before, after);
    }
  }

  @Test
  void aBootApplicationMovesByItsDependenciesAlone() throws Exception {
    String main = Shop.class.getName();
    try (var before = new ChildJvm("-cp", withEhcache(), main);
        var after = new ChildJvm("-cp", withCuckooClock(), main)) {
      assertHibernateBehavesAlike(before, after);

      for (ChildJvm application : List.of(before, after)) {
        assertThat(application.ask("visit") + application.ask("visit")).isEqualTo("12");
      }
      assertThat(after.ask("Spring sees the rows")).isEqualTo("true");
    }
  }

  @Test
  void onlyAnXmlFileNeedsTheXmlModule(@TempDir Path folder) throws Exception {
    Path properties = Files.writeString(folder.resolve("a.properties"), "cuckooclock.caches = a");
    try (var jvm = onModulePath("--limit-modules=io.cuckooclock")) {
      assertThat(jvm.ask(properties.toUri().toString())).isEqualTo("[a]");
      assertThat(jvm.ask("classpath:ehcache.xml")).contains("lacks the module java.xml");
    }
  }

  @Test
  void aFileInAJarIsReadOnTheModulePath(@TempDir Path folder) throws Exception {
    Path jar = folder.resolve("an application.jar");
    try (var content = FileSystems.newFileSystem(jar, Map.of("create", true))) {
      Files.copy(placeOf(Opener.class).resolve("ehcache.xml"), content.getPath("ehcache.xml"));
    }
    try (var jvm = onModulePath()) {
      assertThat(jvm.ask("jar:" + jar.toUri() + "!/ehcache.xml")).isEqualTo("[books, counters]");
    }
  }

  private static ChildJvm onModulePath(String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of(
            "--module-path="
                + placeOf(CuckooClockCache.class)
                + File.pathSeparator
                + placeOf(Cache.class),
            "--add-modules=io.cuckooclock",
            "--class-path=" + placeOf(Opener.class) + File.pathSeparator + placeOf(ChildJvm.class),
            Opener.class.getName()));
    return new ChildJvm(arguments.toArray(String[]::new));
  }

  private static Path placeOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void assertHibernateBehavesAlike(ChildJvm before, ChildJvm after) {
    assertThat(before.ask("provider")).isEqualTo("EhcacheCachingProvider");
    assertThat(after.ask("provider")).isEqualTo("CuckooClockCachingProvider");
    for (ChildJvm application : List.of(before, after)) {
      assertThat(application.ask("read after insert")).isEqualTo("first, statements: 0");
      assertThat(application.ask("read after update")).isEqualTo("second, statements: 0");
      assertThat(application.ask("query twice")).isEqualTo("2, statements: 1");
    }
    // The template stores by reference, and nothing in the region's name says what it holds.
    assertThat(after.ask("query after a caller's change")).isEqualTo("1, statements: 0");
    assertThat(after.ask("rows kept of 20"))
        .isEqualTo(before.ask("rows kept of 20"))
        .isEqualTo("5");
    assertThat(after.log()).containsOnlyOnce("cuckooclock.cache.books.expire-after-write = 10m");
  }

  private static String withEhcache() throws URISyntaxException {
    return without(CuckooClockCache.class, CuckooClockAutoConfiguration.class);
  }

  private static String withCuckooClock() throws URISyntaxException {
    return without(EhcacheCachingProvider.class);
  }

  private static String without(Class<?>... libraries) throws URISyntaxException {
    List<Path> dropped = new ArrayList<>();
    for (Class<?> library : libraries) {
      dropped.add(placeOf(library));
    }
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !dropped.contains(Path.of(entry)))
        .collect(joining(File.pathSeparator));
  }
}
