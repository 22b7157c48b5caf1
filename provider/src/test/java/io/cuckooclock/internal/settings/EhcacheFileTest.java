package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.LOADER;
import static io.cuckooclock.internal.settings.Samples.MB;
import static io.cuckooclock.internal.settings.Samples.bare;
import static io.cuckooclock.internal.settings.Samples.parse;
import static io.cuckooclock.internal.settings.Samples.text;
import static io.cuckooclock.internal.settings.Samples.utf8;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.cuckooclock.internal.budget.Limit;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a file means is compared with Ehcache itself in the integration tests. */
class EhcacheFileTest {
  private static final String ROOT =
      "<config xmlns='http://www.ehcache.org/v3' xmlns:jsr107='http://www.ehcache.org/v3/jsr107'"
          + " xmlns:tc='http://www.ehcache.org/v3/clustered' xmlns:tx='http://www.ehcache.org/v3/tx'>";
  private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

  static final String SAMPLE =
      DECLARATION
          + file(
              """
              <service>
                <jsr107:defaults default-template="rest" enable-management="true">
                  <jsr107:cache name="later" template="bare"/>
                </jsr107:defaults>
              </service>
              <persistence directory="${nowhere}/cache"/>
              <cache-template name="bare"/>
              <cache-template name="rest">
                <value-type copier="org.ehcache.impl.copy.IdentityCopier"/>
                <expiry><tti>90</tti></expiry>
                <heap unit="kB">512</heap>
              </cache-template>
              <cache alias="bücher">
                <expiry><ttl unit="hours">1</ttl></expiry>
                <heap>100</heap>
              </cache>
              <cache alias="a = b #c"><heap unit="MB">2</heap></cache>
              <cache alias="images">
                <resources><heap>1</heap><offheap unit="GB">9</offheap></resources>
              </cache>
              """);

  @TempDir Path folder;

  private static String file(String body) {
    return ROOT + "\n" + body + "</config>\n";
  }

  static Stream<Named<byte[]>> variants() {
    String plain = SAMPLE.replace(DECLARATION, "");
    return Stream.of(
        utf8("no declaration", plain),
        utf8("a BOM", "\uFEFF" + SAMPLE),
        utf8("blank lines first", "\n \n" + SAMPLE),
        utf8("an empty DOCTYPE", DECLARATION + "<!DOCTYPE xml>\n" + plain),
        utf8("CRLF", SAMPLE.replace("\n", "\r\n")),
        utf8(
            "a prefix",
            plain.replaceAll("<(/?)([\\w-]+[ >])", "<$1e:$2").replace("xmlns=", "xmlns:e=")),
        utf8("another prefix", SAMPLE.replaceAll("jsr107([:=])", "j$1")),
        utf8("spaces in values", SAMPLE.replaceAll(">(\\d+)<", ">\n  $1\n<")),
        utf8("CDATA", SAMPLE.replaceAll(">(\\d+)<", "><![CDATA[$1]]><")),
        utf8("comments", SAMPLE.replace("100", "1<!-- <listeners/> -->00")),
        utf8("character references", SAMPLE.replace("ü", "&#252;")),
        named("UTF-16", SAMPLE.replace("UTF-8", "UTF-16").getBytes(UTF_16)),
        named("UTF-16 that says UTF-8", ("\uFEFF" + SAMPLE).getBytes(UTF_16LE)),
        named("Latin-1 that says UTF-8", SAMPLE.getBytes(ISO_8859_1)),
        named("GBK", SAMPLE.replace("UTF-8", "GBK").getBytes(Charset.forName("GBK"))));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void everyVariantReadsLikeTheCleanFile(byte[] content) {
    ManagerSettings settings = parse(content, LOADER);

    assertThat(bare(settings, "bücher").limit()).isEqualTo(Limit.entries(100));
    assertSame(settings, text(SAMPLE));
  }

  @Test
  void theLogGivesPropertiesThatDoTheSameAndOneWarning() {
    List<LogRecord> log = logOf(text(SAMPLE));

    assertThat(log)
        .extracting(LogRecord::getLevel)
        .containsExactly(Level.INFO, Level.INFO, Level.WARNING);
    String properties = log.get(1).getMessage().split("\\R", 2)[1];
    assertThat(properties)
        .contains("cuckooclock.cache.*.budget = 512KB", "only tune Ehcache: <persistence>");
    assertSame(text(properties), text(SAMPLE));
    assertThat(log.get(2).getMessage())
        .contains("\"images\" (<offheap> on line 21)", "shared budget");
  }

  @Test
  void aSettingComesFromTheLineOfItsElement() {
    Origins declared = bare(text(SAMPLE), "bücher").origins();
    Origins byTemplate = bare(text(SAMPLE), "other").origins();

    assertThat(declared.explain(Key.MAX_ENTRIES, "100", "").origin()).endsWith("line 17");
    assertThat(byTemplate.explain(Key.EXPIRE_AFTER_ACCESS, "90s", "").origin()).endsWith("line 12");
  }

  @Test
  void anAliasCannotForgeALineOfTheLog() {
    List<LogRecord> log = logOf(text(file("<cache alias='a,&#10;SEVERE: b'/>")));

    assertThat(log.get(1).getMessage().lines()).noneMatch(line -> line.startsWith("SEVERE"));
  }

  @Test
  void ourOwnSettingsWinWhereTheyNameACacheAsClosely() throws IOException {
    Files.writeString(folder.resolve("ehcache.xml"), SAMPLE);
    Files.writeString(
        folder.resolve("cuckooclock.properties"),
        """
        cuckooclock.budget = 3MB
        cuckooclock.caches = more
        cuckooclock.cache.images.budget = 1MB
        cuckooclock.cache.*.max-entries = 7
        cuckooclock.cache.*.expire-after-write = 1m
        """);

    ManagerSettings settings = load("ehcache.xml");

    assertThat(settings.budget().bytes()).isEqualTo(3 * MB);
    assertThat(settings.declaredCaches()).containsExactly("bücher", "a = b #c", "images", "more");
    assertThat(bare(settings, "images").limit()).isEqualTo(Limit.bytes(MB));
    assertThat(bare(settings, "bücher").limit()).isEqualTo(Limit.entries(100));
    assertThat(bare(settings, "other").limit()).isEqualTo(Limit.entries(7));
    assertThat(bare(settings, "images").configuration().getExpiryPolicyFactory())
        .isEqualTo(ModifiedExpiryPolicy.factoryOf(Duration.ONE_MINUTE));
  }

  @Test
  void aSizeThatCannotWorkIsRaisedOrRefused() {
    String small = file("<cache alias='a'><heap unit='B'>100</heap></cache>");

    assertThat(bare(text(small), "a").limit()).isEqualTo(Limit.bytes(Limit.MIN_BYTES));
    assertThatThrownBy(() -> text(small.replace("'B'>100", "'PB'>99999999999999999999")))
        .hasMessageContainingAll("line 2", "more than the maximum heap");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <listeners><listener/></listeners>                         | registerCacheEntryListener
          <loader-writer><class>a.B</class></loader-writer>          | CacheLoader
          <expiry><class>a.B</class></expiry>                        | replace it with <ttl>
          <key-type copier='a.B'/>                                   | SerializingCopier
          <value-type copier='a.B'/>                                 | io.cuckooclock.Copier
          <resources><disk persistent='true'>1</disk></resources>    | persistent="false"
          <resources><tc:clustered-dedicated/></resources>           | invalidation.uri
          <tc:clustered-store/>                                      | invalidation.uri
          <tx:xa-store/>                                             | no part in transactions
          <hepa>1</hepa>                                             | did you mean "heap"?
          <heap units='MB'>1</heap>                                  | did you mean "unit"?
          <heap xmlns='urn:other'>1</heap>                           | no element
          <heap unit='mb'>1</heap>                                   | entries, B, kB, MB
          <heap>0</heap>                                             | a whole number above 0
          <heap>${no.such.property}</heap>                           | "no.such.property" is not set
          <expiry><ttl>1</ttl><tti>1</tti></expiry>                  | keep one
          <expiry><ttl unit='weeks'>1</ttl></expiry>                 | hours, days
          <expiry/>                                                  | <none/>
          <key-type>a.Missing</key-type>                             | "a.Missing"
          <jsr107:mbeans enable-statistics='maybe'/>                 | true or false
          <x:heap>1</x:heap>                                         | is not declared
          <heap>1</heat>                                             | not well formed
          """)
  void aMistakeInACacheOrItsTemplateGivesTheLineAndTheWayOut(String element, String advice) {
    for (String body :
        List.of(
            "<cache alias='a'>\n%s\n</cache>",
            "<cache alias='a' uses-template='t'/><cache-template name='t'>\n%s\n</cache-template>")) {
      assertThatThrownBy(() -> text(file(body.formatted(element))))
          .isInstanceOf(CacheException.class)
          .hasMessageStartingWith("\"app.properties\", line 3: ")
          .hasMessageContaining(advice);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <service><tc:cluster/></service>                                      | invalidation.uri
          <service><tx:jta-tm/></service>                                       | transactions
          <default-copiers><copier type='String'>a.B</copier></default-copiers> | "a.B"
          <shared-resources><disk persistent='1'>1</disk></shared-resources>    | restart
          <service><jsr107:defaults default-template='t'/></service>            | no template "t"
          <cache alias='a' uses-template='t'/>                                  | no template "t"
          <cache alias='a'/><cache alias='a'/>                                  | another cache
          <cache/>                                                              | alias
          """)
  void soDoesOneInTheManager(String element, String advice) {
    assertThatThrownBy(() -> text(file(element))).hasMessageContainingAll("line 2: ", advice);
  }

  @Test
  void oneErrorNamesAllThatMustGoAndNothingThatIsUnused() {
    String body =
        """
        <cache-template name='unused'><loader-writer/></cache-template>
        <cache-template name='t'><listeners><listener/></listeners></cache-template>
        <cache alias='a' uses-template='t'><expiry><class>a.B</class></expiry></cache>
        <cache alias='b' uses-template='t'><listeners/></cache>
        """;

    assertThatThrownBy(() -> text(file(body)))
        .message()
        .containsOnlyOnce("line 3: <listeners>")
        .contains("line 4: <class>")
        .doesNotContain("line 2", "line 5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ehcache.xml      | <ehcache xsi:noNamespaceSchemaLocation='ehcache.xsd'/> | Ehcache 2
          infinispan.xml   | <infinispan xmlns='urn:infinispan:config:15.0'/>       | <infinispan>
          cache2k.xml      | <cache2k><version>1.0</version></cache2k>              | <cache2k>
          application.conf | caffeine.jcache {                                      | another provider
          redisson.yaml    | singleServerConfig:                                    | another provider
          redisson.json    | {"threads": 4}                                         | another provider
          """)
  void otherProvidersFilesAreRecognized(String name, String content, String cause)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), "\n" + content);

    for (String uri : List.of(name, file.toUri().toString())) {
      assertThatThrownBy(() -> load(uri))
          .isInstanceOf(CacheException.class)
          .hasMessageContainingAll(name, "line 2", cause, "cuckooclock.budget = 64MB");
    }
  }

  @Test
  void anEmptyXmlFileIsNoFileOfDefaults() throws IOException {
    Files.writeString(folder.resolve("ehcache.xml"), "\n");

    assertThatThrownBy(() -> load("ehcache.xml"))
        .hasMessageContainingAll("ehcache.xml", "is empty");
  }

  @Test
  void aUriWithAHandlerLocatesAFileAndAnyOtherIsAName() throws IOException {
    assertThatThrownBy(() -> load("jrt:/java.base/ehcache.xml"))
        .hasMessageContaining("cannot read");
    assertThat(load("urn:shop:ehcache.xml").summary()).contains("no settings file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[<!ENTITY e SYSTEM '%s'>]", "SYSTEM '%s'", "[<!ENTITY e '1'>]"})
  void noDtdOrEntityIsRead(String dtd) throws IOException {
    URI other = Files.writeString(folder.resolve("other.txt"), "1").toUri();
    String doctype = "<!DOCTYPE config " + dtd.replace("%s", other.toString()) + ">\n";

    assertThatThrownBy(() -> text(doctype + file("<cache alias='a'><heap>&e;</heap></cache>")))
        .hasMessageContainingAll("line 1", "delete the DOCTYPE");
  }

  @Test
  void tooMuchIsRefused() throws IOException {
    String many =
        IntStream.rangeClosed(0, Words.MAX_NAMES)
            .mapToObj(i -> "<cache alias='" + i + "'/>")
            .collect(Collectors.joining());
    Files.writeString(folder.resolve("large.xml"), file(" ".repeat(SettingsFile.MAX_BYTES)));

    assertThatThrownBy(() -> load("large.xml")).hasMessageContaining("larger than 1 MB");
    assertThatThrownBy(() -> text(file(many))).hasMessageContaining("more than 10000 caches");
    assertThatThrownBy(() -> text(file("<a>".repeat(100_000)))).hasMessageContaining("32 deep");
  }

  private ManagerSettings load(String uri) throws IOException {
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      return ManagerSettings.load(URI.create(uri), loader, new Properties());
    }
  }

  private static void assertSame(ManagerSettings actual, ManagerSettings expected) {
    assertThat(actual.declaredCaches()).isEqualTo(expected.declaredCaches());
    for (String name :
        List.of("bücher", "a = b #c", "images", "later", "other", "default-query-results-region")) {
      assertThat(bare(actual, name).limit()).as(name).isEqualTo(bare(expected, name).limit());
      assertThat(bare(actual, name).configuration())
          .as(name)
          .isEqualTo(bare(expected, name).configuration());
    }
  }

  private static List<LogRecord> logOf(ManagerSettings settings) {
    List<LogRecord> records = new ArrayList<>();
    Logger logger = Logger.getLogger("io.cuckooclock");
    logger.setFilter(
        record -> {
          records.add(record);
          return false;
        });
    try {
      settings.log();
    } finally {
      logger.setFilter(null);
    }
    return records;
  }
}
