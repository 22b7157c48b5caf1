package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.LOADER;
import static io.cuckooclock.internal.settings.Samples.MB;
import static io.cuckooclock.internal.settings.Samples.bare;
import static io.cuckooclock.internal.settings.Samples.parse;
import static io.cuckooclock.internal.settings.Samples.text;
import static io.cuckooclock.internal.settings.Samples.utf8;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.Limit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesTextTest {
  private static final String SAMPLE =
      """
      cuckooclock.budget = 64MB
      # The shop's caches
      cuckooclock.eviction = lru
      cuckooclock.caches = bücher, authors
      cuckooclock.cache.bücher.max-entries = 1000
      cuckooclock.cache.*.statistics = true
      """;
  private static final String BOM = "\uFEFF";

  static Stream<Named<byte[]>> variants() {
    return Stream.of(
        utf8("as it is", SAMPLE),
        utf8("with a BOM", BOM + SAMPLE),
        named("UTF-16LE with a BOM", (BOM + SAMPLE).getBytes(UTF_16LE)),
        named("UTF-16BE with a BOM", (BOM + SAMPLE).getBytes(UTF_16BE)),
        named("UTF-16LE", SAMPLE.getBytes(UTF_16LE)),
        named("UTF-16BE", SAMPLE.getBytes(UTF_16BE)),
        named("ISO-8859-1", SAMPLE.getBytes(ISO_8859_1)),
        utf8("Unicode escapes", SAMPLE.replace("ü", "\\u00fc")),
        utf8("CRLF", SAMPLE.replace("\n", "\r\n")),
        utf8("CR", SAMPLE.replace("\n", "\r")),
        utf8("no last line break", SAMPLE.strip()),
        utf8("spaces around lines", SAMPLE.replace("\n", " \t\n\n  ")),
        utf8("no-break spaces", SAMPLE.replace(' ', '\u00a0')),
        utf8("no spaces", SAMPLE.replace(" = ", "=")),
        utf8("colons", SAMPLE.replace(" = ", ": ")),
        utf8("no separator", SAMPLE.replace(" = ", " ")),
        utf8("export", SAMPLE.replace("cuckooclock.", "export cuckooclock.")),
        utf8("double quotes", SAMPLE.replaceAll("= (.*)", "= \"$1\"")),
        utf8("single quotes", SAMPLE.replaceAll("= (.*)", "= '$1'")),
        utf8("curly quotes", SAMPLE.replaceAll("= (.*)", "= “$1”")),
        utf8(
            "a list of quoted names",
            SAMPLE.replace("bücher, authors", "[\"bücher\", \"authors\",]")),
        utf8("comments after values", SAMPLE.replace("\n", "  # it's a = b\n")),
        utf8("other comment marks", "; a\n! b\n// c\n" + SAMPLE),
        utf8("a continued line", SAMPLE.replace(", ", ", \\\n    ")),
        utf8("capitals", SAMPLE.replace("lru", "LRU").replace("true", "True").replace("MB", " mb")),
        utf8("pasted twice", BOM + SAMPLE + BOM + SAMPLE.replace("64MB", "64m")));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void everyVariantReadsLikeTheCleanFile(byte[] content) {
    ManagerSettings settings = parse(content, LOADER);

    assertThat(settings.budget().bytes()).isEqualTo(64 * MB);
    assertThat(settings.budget().eviction()).isEqualTo(Eviction.LRU);
    assertThat(settings.declaredCaches()).containsExactly("bücher", "authors");
    assertThat(bare(settings, "bücher").limit()).isEqualTo(Limit.entries(1000));
    assertThat(bare(settings, "authors").configuration().isStatisticsEnabled()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"app:user:tokens", "a#b", "p.C.m(int,long)", "two words", "o'clock"})
  void aCacheNameNeedsNoEscapes(String name) {
    assertThat(bare(text("cuckooclock.cache." + name + ".pinned = true # why"), name).limit())
        .isEqualTo(Limit.PINNED);
  }

  @Test
  void readsWhatTheJdkWrites() throws IOException {
    String name = "a = b: #c\\ \t名";
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    Samples.properties("cuckooclock.cache." + name + ".pinned", "true").store(file, "comment");

    assertThat(bare(parse(file.toByteArray(), LOADER), name).limit()).isEqualTo(Limit.PINNED);
  }

  @Test
  void aHashInQuotesOrInAWordStartsNoComment() {
    assertThat(text("cuckooclock.caches = a#b, \"c #d\" # e").declaredCaches())
        .containsExactly("a#b", "c #d");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a, b\\ ",
        "a, b\\\t",
        "a, b, \\",
        "a, b # as in C:\\",
        "a, b \\ # why",
        "a, \\ \n b",
        "a, # first \\\n b",
        "a, \\ # first\n b",
        "\\\n a, # it's first \\\n b # second",
        "a, \\\n # c, \\\n b",
        "a,\\\n # c,\\\n b",
        "a, \\\n # c\n b",
        "a, b, \\\n # c",
        "a, b\\ \n; c"
      })
  void noBackslashOrCommentLosesALaterLine(String list) {
    for (String next : List.of("cuckooclock.budget = 3MB", "export cuckooclock.budget: 3MB")) {
      ManagerSettings settings = text("cuckooclock.caches = " + list + "\n" + next);

      assertThat(settings.declaredCaches()).containsExactly("a", "b");
      assertThat(settings.budget().bytes()).isEqualTo(3 * MB);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\\ ", "a # C:\\"})
  void aMistypedLineIsNotSwallowedEither(String list) {
    assertThatThrownBy(() -> text("cuckooclock.caches = " + list + "\ncukooclock.budget = 3MB"))
        .hasMessageContaining("line 2: unknown key");
  }

  @Test
  void aContinuedLineMayLookLikeACommentOrAKey() {
    String list = "Book\\\n ##Id, \"c \\\n #d\", \\\n cuckooclock.e, f";

    assertThat(text("cuckooclock.caches = " + list).declaredCaches())
        .containsExactly("Book##Id", "c #d", "cuckooclock.e", "f");
  }

  @Test
  void anErrorGivesTheLineWhereItsAssignmentStarts() {
    assertThatThrownBy(
            () -> text("# a\ncuckooclock.caches = a,\\\n b\n\ncuckooclock.budget = \\\n x"))
        .isInstanceOf(CacheException.class)
        .hasMessageStartingWith("\"app.properties\", line 5: bad value \"x\"");
  }

  @Test
  void anotherProvidersXmlIsRecognized() {
    assertThatThrownBy(() -> text(BOM + "\n<?xml version='1.0'?>\n<config/>"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("app.properties", "is XML", "cuckooclock.budget = 64MB");
  }

  @Test
  void aBrokenEscapeIsAnError() {
    assertThatThrownBy(() -> text("cuckooclock.caches = C:\\users"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("cuckooclock.caches", "four hexadecimal digits");
  }
}
