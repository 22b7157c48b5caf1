package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.lines;
import static io.cuckooclock.internal.settings.Samples.text;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake gets one line with the file, the key and the fix. */
class MistakesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          budget                       | 64                    | did you mean 64MB?
          budget                       | 0.25                  | did you mean 25%?
          budget                       | ${BUDGET}             | placeholders are not expanded
          caches                       | a, search-*           | not by a pattern
          cache.a.expire-after-write   | 0                     | write never
          cache.a.expire-after-write   | -1                    | write never
          cache.a.value-type           | java.util.List<Long>  | without type arguments
          budget                       | 4KB                   | give at least 8 KB
          budget                       | 0                     | give at least 8 KB
          budget                       | 1,5GB                 | write "1.5gb" or "15gb"
          budget                       | -1MB                  | must not be negative
          budget                       | 99999999999999999999g | too large
          budget                       | 1000TB                | more than the maximum heap
          budget                       | 101%                  | more than the maximum heap
          budget                       | 64 megs               | such as 64MB
          budget                       | ''                    | such as 64MB
          eviction                     | lur                   | one of clock, lru, lfu, random
          create-on-demand             | maybe                 | write true or false
          caches                       | *                     | create-on-demand
          shared-types                 | a.B c.D               | separated by commas
          immutable-types              | a.B.class             | such as com.example.Registry
          immutable-types              | java.*                | store-by-value = false
          invalidation.uri             | localhost:6379        | such as redis://localhost:6379
          invalidation.channel         | ''                    | write a name
          invalidation.max-staleness   | 0s                    | longer than zero
          invalidation.max-staleness   | never                 | such as 500ms
          cache.a*.budget              | 1000TB                | more than the maximum heap
          cache.a.budget               | 80%                   | add up to
          cache.a.max-entries          | 0                     | set "pinned" to true
          cache.a.max-entries          | -1                    | must not be negative
          cache.a.max-entries          | 1.000                 | a whole number
          cache.a.max-entries          | 10MB                  | set "budget"
          cache.a.max-entries          | 9223372036854775808   | too large
          cache.a.expire-after-write   | 600                   | as in 600ms, 600s or 600m
          cache.a.expire-after-write   | 1h30                  | such as 500ms
          cache.a.expire-after-write   | -5s                   | must not be negative
          cache.a.expire-after-write   | PT-5S                 | must not be negative
          cache.a.expire-after-write   | P1M                   | such as 500ms
          cache.a.expire-after-write   | 0.5ms                 | the shortest duration is 1ms
          cache.a.expire-after-access  | 999999999d            | or never
          cache.a.admission            | second                | second-sighting
          cache.a.key-type             | long                  | such as java.lang.Long
          cache.a.weigher              | java.lang.String      | must implement io.cuckooclock.Weigher
          cache.a.copier               | io.cuckooclock.Copier | public constructor
          """)
  void aBadValue(String key, String value, String fix) {
    assertThatThrownBy(() -> lines(key + " = " + value))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("app.properties", "line 1", "\"cuckooclock." + key + "\"", fix);
  }

  @ParameterizedTest
  @CsvSource({
    "cuckooclock.cache.books.expire-after-writes, expire-after-write",
    "cuckooclock.cache.books.expireAfterAccess, expire-after-access",
    "cuckooclock.cache.books.ttl, expire-after-write",
    "cuckooclock.cache.books.maximumSize, max-entries",
    "cuckooclock.cache.books.expire.after.write, expire-after-write",
    "cuckooclock.cache.books.policy, eviction",
    "cuckooclock.ttl, cuckooclock.cache.*.expire-after-write",
    "cuckooclock.maxMemory, cuckooclock.budget",
    "cuckooclock.policy, cuckooclock.eviction",
    "cuckooclock.cache.budget, cuckooclock.budget",
    "cuckooclock.books.budget, cuckooclock.cache.books.budget",
    "cuckooclock.cache[a.Book].budget, cuckooclock.cache.a.Book.budget",
    "cuckooclock.budgte, cuckooclock.budget",
    "cuckoclock.budget, cuckooclock.budget",
    "CUCKOOCLOCK_BUDGET, cuckooclock.budget",
    "budget, cuckooclock.budget",
    "cuckooclock.invalidation.url, cuckooclock.invalidation.uri",
    "cuckooclock.statistics, cuckooclock.cache.*.statistics",
    "cuckooclock.cache.statistics, cuckooclock.cache.*.statistics",
    "cuckooclock.caches.com.example.Book.budget, cuckooclock.cache.com.example.Book.budget",
    "cuckooclock.books.pinned, cuckooclock.cache.books.pinned"
  })
  void anUnknownKey(String key, String nearest) {
    assertThatThrownBy(() -> text(key + " = 1"))
        .isInstanceOf(CacheException.class)
        .hasMessageStartingWith("\"app.properties\", line 1: unknown key \"" + key + "\"")
        .hasMessageEndingWith("did you mean \"" + nearest + "\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cuckooclock.max-size = 64MB            | did you mean "cuckooclock.budget"?
          cuckooclock.cache.a.size = 64MB        | did you mean "budget"?
          cuckooclock.cache.a.size = 1,000       | did you mean "max-entries"?
          cuckooclock.cache.a.read-through = yes | a cache's keys are budget, max-entries, pinned
          cuckooclock.enabled = true             | a manager's keys are budget, eviction, caches
          spring.cache.type = jcache             | keep other settings in another file
          [cuckooclock]                          | without sections or nesting
          cuckooclock:                           | without sections or nesting
          """)
  void aKeyThatIsNoSlipOfOurs(String line, String advice) {
    assertThatThrownBy(() -> text(line))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("unknown key", advice);
  }

  @ParameterizedTest
  @CsvSource({
    "budget = 1MB, budget = 2MB, a duplicate",
    "cache.a.pinned = false, cache.a.pinned = true, a duplicate",
    "cache.a.budget = 1MB, cache.a.max-entries = 5, a cache has one limit",
    "cache.*.expire-after-write = 1s, cache.*.expire-after-write = 2s, a duplicate"
  })
  void aContradictionNamesBothLines(String first, String second, String problem) {
    assertThatThrownBy(() -> lines(first, second))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("line 1", "line 2", problem, "keep one");
  }

  @Test
  void aPatternsBudgetCountsForEachDeclaredCache() {
    assertThatThrownBy(() -> lines("cache.*.budget = 30%", "caches = a, b, c"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("cuckooclock.cache.*.budget", "\"c\"", "add up to");
  }

  @Test
  void aNodeIsNotForgottenWithinTheBound() {
    assertThatThrownBy(
            () -> lines("invalidation.uri = redis://cache", "invalidation.forget-after = 1s"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("forget-after", "at least max-staleness");
  }

  @Test
  void theBoundInFailureIsNoTighterThanTheUsualOne() {
    assertThatThrownBy(
            () ->
                lines(
                    "invalidation.uri = redis://cache",
                    "invalidation.max-staleness-in-failure = 1s"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("max-staleness-in-failure", "at least max-staleness");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cuckooclock.invalidation.url = redis://:s3cret@cache",
        "cuckooclock.invalidation.uri = redis//:s3cret@cache",
        "cuckooclock.invalidation.uri = redis://:s3cret @cache",
        "cuckooclock.invalidation.uri = redis://:s3cret\\uXY@cache",
        "cuckooclock.invalidation.uri = redis://:s3cret@a\ncuckooclock.invalidation.uri = redis://:s3cret@b",
        "cuckooclock.budget = redis://user:s3cret@cache",
        "cuckooclock.budget = redis://:s3cret1,2@cache",
        "cuckooclock.budget = redis://cache?password=s3cret",
        "cuckooclock.budget = 1MB\\\ninvalidation.uri = redis://:s3cret@cache",
        "cuckooclock.cache.invalidation.uri redis://:s3cret@cache?timeout=1",
        "cuckooclock.cache.invalidation.uri redis://:s3cret==@cache",
        "cuckooclock.invalidation.uri =\nredis://:s3cret@cache"
      })
  void noErrorShowsAPassword(String file) {
    assertThatThrownBy(() -> text(file))
        .isInstanceOf(CacheException.class)
        .hasNoCause()
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void settingsDescribeThemselvesWithoutThePassword() {
    ManagerSettings settings =
        lines("invalidation.uri = rediss://me:s3@cr?et@cache:6380/1?password=x");

    assertThat(settings.invalidation().orElseThrow().uri()).contains("s3@cr?et");
    assertThat(settings.invalidation().orElseThrow())
        .hasToString("channel \"cuckooclock\" at \"rediss://***@cache:6380/1?***\"");
    assertThat(settings.summary()).endsWith("\"rediss://***@cache:6380/1?***\"");
  }

  @Test
  void usersTextStaysOnOneShortLine() {
    assertThat(Text.quote("a\r\nb\t\"c\" \\ \u001b[0m \u202e ü😀"))
        .isEqualTo("\"a\\r\\nb\\t\\\"c\\\" \\\\ \\u001b[0m \\u202e ü😀\"");
    assertThat(Text.quote("a" + "-".repeat(1_000_000) + "z"))
        .hasSize(205)
        .startsWith("\"a")
        .endsWith("z\"");
  }

  @Test
  void inputPastALimitIsRefused() {
    String patterns =
        IntStream.rangeClosed(0, SettingsTable.MAX_PATTERNS)
            .mapToObj(i -> "cuckooclock.cache." + i + "*.pinned = true")
            .collect(joining("\n"));
    String names =
        IntStream.rangeClosed(0, Words.MAX_NAMES).mapToObj(i -> "c" + i).collect(joining(","));

    assertThatThrownBy(() -> text(patterns)).hasMessageContaining("more than 1000 patterns");
    assertThatThrownBy(() -> lines("caches = " + names)).hasMessageContaining("at most 10000");
    assertThatThrownBy(() -> lines("budget = " + "9".repeat(500_000)))
        .hasMessageContaining("longer than 64");
    assertThatThrownBy(() -> lines("x".repeat(500_000))).hasMessageContaining("longer than 2000");
  }
}
