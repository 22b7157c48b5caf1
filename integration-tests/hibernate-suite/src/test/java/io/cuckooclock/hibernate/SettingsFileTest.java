package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static io.cuckooclock.hibernate.Application.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.Usage;
import io.cuckooclock.hibernate.model.Note;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hibernate finds the provider by itself, and hands it the URI of a settings file. */
class SettingsFileTest {
  @TempDir Path directory;

  @Test
  void aLimitForAnEntityAppliesToItsRegion() throws IOException {
    String settings = "cuckooclock.cache.io.cuckooclock.hibernate.model.Note.max-entries = 10";
    try (var app = start(file("regions.properties", settings))) {
      app.fill(Note.class, 50, KB);

      for (long id = 1; id <= 50; id++) {
        app.find(Note.class, id);
      }

      Usage usage = app.usage(Note.class.getName());
      assertThat(usage.maxEntries()).hasValue(10);
      assertThat(usage.entries()).isEqualTo(10);
    }
  }

  @Test
  void aFileInsideAJarIsRead() throws IOException {
    Path jar = directory.resolve("application.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("cache.properties"));
      Files.copy(file("cache.properties", "cuckooclock.budget = 3MB"), out);
    }

    try (var app = start("jar:" + jar.toUri() + "!/cache.properties")) {
      assertThat(app.manager().usage().budget()).hasValue(3 * MB);
    }
  }

  @Test
  void anEhcache2FileStopsTheApplication() throws IOException {
    Path leftover = file("ehcache.xml", "<ehcache/>");

    assertThatThrownBy(() -> start(leftover).close())
        .hasStackTraceContaining("ehcache.xml")
        .hasStackTraceContaining("CuckooClock reads a properties file");
  }

  @Test
  void shutdownClosesTheManagerAndLeavesNoMBean() throws IOException, JMException {
    Application app = start(file("cache.properties", "cuckooclock.cache.*.statistics = true"));
    try (app) {
      assertThat(noteMBeans())
          .extracting(ObjectName::getDomain)
          .containsExactlyInAnyOrder("javax.cache", "io.cuckooclock");
    }

    assertThat(app.manager().isClosed()).isTrue();
    assertThat(noteMBeans()).isEmpty();
  }

  private Path file(String name, String content) throws IOException {
    return Files.writeString(directory.resolve(name), content);
  }

  private static Application start(Path settings) {
    return start(settings.toUri().toString());
  }

  private static Application start(String uri) {
    return Setup.of(Note.class).hibernate("javax.cache.uri", uri).startAsUsersDo();
  }

  private static Set<ObjectName> noteMBeans() throws JMException {
    return ManagementFactory.getPlatformMBeanServer()
        .queryNames(new ObjectName("*:Cache=" + Note.class.getName() + ",*"), null);
  }
}
