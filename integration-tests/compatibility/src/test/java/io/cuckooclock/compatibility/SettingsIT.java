package io.cuckooclock.compatibility;

import static io.cuckooclock.compatibility.programs.SettingsInForce.REFUSED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.compatibility.programs.SettingsInForce;
import io.cuckooclock.support.ChildJvm;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both builds read the same files, and the release's reading is the right one. */
class SettingsIT {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final Path EVERY_SYNTAX = RESOURCES.resolve("every-syntax.properties");
  private static final String SYSTEM_PROPERTY = "-Dcuckooclock.cache.by-system.max-entries=23";

  private static ChildJvm released;
  private static ChildJvm today;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    released = Version.RELEASED.start(SettingsInForce.class, SYSTEM_PROPERTY);
    today = Version.TODAY.start(SettingsInForce.class, SYSTEM_PROPERTY);
  }

  @AfterAll
  static void end() {
    released.close();
    today.close();
  }

  static List<String> everyValue() throws IOException {
    List<String> files = new ArrayList<>();
    for (String line : Files.readAllLines(RESOURCES.resolve("every-value.txt"))) {
      if (!line.isEmpty() && !line.startsWith("#")) {
        String[] parts = line.split(" & ", 2);
        String[] keyAndValues = parts[0].split(" = ", 2);
        String other = parts.length == 1 ? "" : "\ncuckooclock." + parts[1];
        for (String value : keyAndValues[1].split(" \\| ", -1)) {
          files.add("cuckooclock." + keyAndValues[0] + " = " + value + other);
        }
      }
    }
    return files;
  }

  @ParameterizedTest
  @MethodSource
  void everyValue(String text) throws IOException {
    assertSameInForce(text, file(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void everySyntax(String lineEnd) throws IOException {
    String text = Files.readString(EVERY_SYNTAX).replace("\n", lineEnd);
    assertSameInForce(EVERY_SYNTAX.toString(), file(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, true",
    "UTF-16BE, true",
    "UTF-16BE, false",
    "UTF-16LE, true",
    "UTF-16LE, false",
    "ISO-8859-1, false",
    "windows-1252, false"
  })
  void everyEncoding(Charset charset, boolean byteOrderMark) throws IOException {
    String text = (byteOrderMark ? "\uFEFF" : "") + "cuckooclock.caches = café, “tea”";
    assertSameInForce(charset.name(), file(text.getBytes(charset)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "classpath:every-syntax.properties",
        "classpath:/every-syntax.properties",
        "classpath://every-syntax.properties",
        "every-syntax.properties",
        "src/test/resources/every-syntax.properties",
        "file:src/test/resources/every-syntax.properties",
        "urn:only-a-name"
      })
  void everyLocation(String uri) {
    assertSameInForce(uri, uri);
  }

  @Test
  void aFileInAJar() throws IOException {
    Path jar = folder.resolve("application.jar");
    try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("settings"));
      Files.copy(EVERY_SYNTAX, zip);
    }
    assertSameInForce("in a jar", "jar:" + jar.toUri() + "!/settings");
  }

  /** No getter gives these two, but the least that is accepted shows how each was read. */
  @ParameterizedTest
  @CsvSource({
    "max-staleness = 0.1s, max-staleness = 99ms",
    "forget-after = PT2S, forget-after = 1999ms",
    "max-staleness = 1m & forget-after = 60s, max-staleness = 1m & forget-after = 59s 999ms"
  })
  void theBoundsOfInvalidation(String least, String tooLittle) throws IOException {
    assertSameInForce(least, linked(least));
    String uri = linked(tooLittle);
    assertThat(List.of(released.ask(uri), today.ask(uri))).as(tooLittle).containsOnly(REFUSED);
  }

  private String linked(String settings) throws IOException {
    String lines = " & uri = loopback://host & " + settings;
    return file(lines.replace(" & ", "\ncuckooclock.invalidation.").getBytes(UTF_8));
  }

  private String file(byte[] content) throws IOException {
    return Files.write(Files.createTempFile(folder, "settings", ".properties"), content)
        .toUri()
        .toString();
  }

  private static void assertSameInForce(String description, String uri) {
    String expected = released.ask(uri);
    assertThat(expected).as(() -> description + "\n" + released.log()).isNotEqualTo(REFUSED);
    assertThat(today.ask(uri).split("; ", -1))
        .as(description)
        .containsExactly(expected.split("; ", -1));
  }
}
