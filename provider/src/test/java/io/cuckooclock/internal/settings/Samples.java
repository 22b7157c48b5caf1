package io.cuckooclock.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Properties;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Named;

/** Settings from text in memory, with no file and no system properties. */
final class Samples {
  static final long MB = 1 << 20;
  static final ClassLoader LOADER = Samples.class.getClassLoader();

  private Samples() {}

  static ManagerSettings parse(byte[] content, ClassLoader loader) {
    Source source = Source.file("app.properties");
    SettingsTable table = new SettingsTable(loader);
    SettingsFile.read(content, source, table, loader);
    return new ManagerSettings(table, source);
  }

  static Named<byte[]> utf8(String name, String text) {
    return Named.named(name, text.getBytes(UTF_8));
  }

  static ManagerSettings text(String text) {
    return parse(text.getBytes(UTF_8), LOADER);
  }

  /** Each line gets the prefix {@code cuckooclock.}. */
  static ManagerSettings lines(String... lines) {
    return text("cuckooclock." + String.join("\ncuckooclock.", lines));
  }

  static CacheSettings<Object, Object> bare(ManagerSettings settings, String name) {
    return settings.resolve(name, new MutableConfiguration<>());
  }

  static List<String> unused(ManagerSettings settings, String... opened) {
    SettingsUse use = settings.trackUse();
    List.of(opened).forEach(use::opened);
    return use.report();
  }

  static Properties properties(String key, Object value) {
    Properties properties = new Properties();
    properties.put(key, value);
    return properties;
  }
}
