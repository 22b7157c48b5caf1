package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.MB;
import static io.cuckooclock.internal.settings.Samples.bare;
import static io.cuckooclock.internal.settings.Samples.lines;
import static io.cuckooclock.internal.settings.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.cuckooclock.Admission;
import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Weigher;
import io.cuckooclock.internal.budget.Limit;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.Factory;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CacheResolverTest {
  private static CuckooClockConfiguration<Object, Object> code() {
    return new CuckooClockConfiguration<>();
  }

  private static ExpiryPolicy expiry(CacheSettings<?, ?> cache) {
    return cache.configuration().getExpiryPolicyFactory().create();
  }

  private static List<Object> withoutOrigins(CacheSettings<?, ?> cache) {
    return List.of(
        cache.name(),
        cache.limit(),
        cache.eviction(),
        cache.admission(),
        cache.invalidation(),
        cache.configuration());
  }

  @Test
  void theDefaults() {
    CacheSettings<Object, Object> resolved = bare(text(""), "a");

    assertThat(resolved)
        .isEqualTo(
            new CacheSettings<>(
                "a",
                Limit.SHARED,
                Eviction.CLOCK,
                Admission.ADAPTIVE,
                InvalidationMode.CHANGES,
                code(),
                resolved.origins()));
  }

  @Test
  void aLimitAndAnExpiryBothApplyToANameWithDots() {
    CacheSettings<Object, Object> book =
        bare(
            lines(
                "cache.com.example.Book.budget = 2MB",
                "cache.com.example.Book.expire-after-write = 10m"),
            "com.example.Book");

    assertThat(book.limit()).isEqualTo(Limit.bytes(2 * MB));
    assertThat(book.configuration().getBudget()).hasValue(2 * MB);
    assertThat(expiry(book)).isEqualTo(new ModifiedExpiryPolicy(Duration.TEN_MINUTES));
  }

  @Test
  void everyOtherKeyReachesTheConfiguration() {
    CacheSettings<Object, Object> cache =
        bare(
            lines(
                "cache.a.max-entries = 5",
                "cache.a.eviction = SOONEST_EXPIRY",
                "cache.a.admission = second-sighting",
                "cache.a.expire-after-access = 1h",
                "cache.a.store-by-value = false",
                "cache.a.statistics = yes",
                "cache.a.management = on",
                "cache.a.key-type = String",
                "cache.a.value-type = java.util.Map.Entry",
                "cache.a.weigher = " + Constant.class.getName(),
                "cache.a.copier = " + Constant.class.getName(),
                "cache.a.invalidation = writes"),
            "a");
    CuckooClockConfiguration<Object, Object> inForce = cache.configuration();

    assertThat(cache.eviction()).isEqualTo(Eviction.SOONEST_EXPIRY);
    assertThat(cache.admission()).isEqualTo(Admission.SECOND_SIGHTING);
    assertThat(cache.invalidation()).isEqualTo(InvalidationMode.WRITES);
    assertThat(expiry(cache)).isEqualTo(new TouchedExpiryPolicy(Duration.ONE_HOUR));
    assertThat(
            List.of(
                inForce.isStoreByValue(),
                inForce.isStatisticsEnabled(),
                inForce.isManagementEnabled()))
        .containsExactly(false, true, true);
    assertThat(inForce.getKeyType()).isEqualTo(String.class);
    assertThat(inForce.getValueType()).isEqualTo(Map.Entry.class);
    assertThat(inForce.getWeigherFactory().orElseThrow().create().weigh("k", "v")).isEqualTo(7);
    assertThat(inForce.getCopierFactory().orElseThrow().create().copy("v")).isEqualTo("copy");
    assertThat(text("").resolve("a", inForce))
        .extracting(CacheResolverTest::withoutOrigins)
        .isEqualTo(withoutOrigins(cache));
  }

  @ParameterizedTest
  @CsvSource({
    "other, 1",
    "search-, 2",
    "search-books, 3",
    "search-all-books, 4",
    "search-s, 2",
    "*, 1"
  })
  void theClosestMatchWins(String name, long entries) {
    ManagerSettings settings =
        lines(
            "cache.search-books.max-entries = 3",
            "cache.search-*-*s.max-entries = 4",
            "cache.*.max-entries = 1",
            "cache.search-*.max-entries = 2");

    assertThat(bare(settings, name).limit()).isEqualTo(Limit.entries(entries));
  }

  @ParameterizedTest
  @CsvSource({
    "a*a, a, false",
    "a*a, aa, true",
    "*ab*b, xab, false",
    "a**b, ab, true",
    "a.*, ab, false"
  })
  void patternsMatchEachCharacterOnce(String pattern, String name, boolean matches) {
    assertThat(new NamePattern(pattern).matches(name)).isEqualTo(matches);
  }

  @Test
  void equallyClosePatternsThatDisagreeAreAnErrorOnlyForACacheThatBothDecide() {
    ManagerSettings settings =
        lines("cache.a*.max-entries = 1", "cache.*z.max-entries = 2", "cache.ab*.max-entries = 3");

    assertThat(bare(settings, "abz").limit()).isEqualTo(Limit.entries(3));
    assertThatThrownBy(() -> bare(settings, "az"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("line 1", "line 2", "by its name");
  }

  @Test
  void theLimitKeysAreOneSettingAndSoAreTheExpiryKeys() {
    ManagerSettings settings =
        lines(
            "cache.*.budget = 1MB",
            "cache.*.expire-after-write = 1m",
            "cache.a.max-entries = 5",
            "cache.a.pinned = false",
            "cache.a.expire-after-write = never",
            "cache.a.expire-after-access = 1h",
            "cache.b.pinned = false",
            "cache.b.expire-after-access = never");

    assertThat(bare(settings, "a").limit()).isEqualTo(Limit.entries(5));
    assertThat(expiry(bare(settings, "a"))).isEqualTo(new TouchedExpiryPolicy(Duration.ONE_HOUR));
    assertThat(bare(settings, "b").limit()).isEqualTo(Limit.SHARED);
    assertThat(expiry(bare(settings, "b"))).isEqualTo(new EternalExpiryPolicy());
  }

  @Test
  void anExactNameReplacesTheCodeButAPatternDoesNot() {
    ManagerSettings settings =
        lines(
            "cache.*.budget = 1MB",
            "cache.*.expire-after-write = 1m",
            "cache.*.admission = second-sighting",
            "cache.exact.pinned = true",
            "cache.exact.expire-after-write = 1h");
    CuckooClockConfiguration<Object, Object> code =
        code()
            .setMaxEntries(5)
            .setAdmission(Admission.ALWAYS)
            .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_DAY));

    assertThat(settings.resolve("other", code).configuration()).isEqualTo(code);
    assertThat(settings.resolve("exact", code).limit()).isEqualTo(Limit.PINNED);
    assertThat(expiry(settings.resolve("exact", code)))
        .isEqualTo(new ModifiedExpiryPolicy(Duration.ONE_HOUR));
    assertThat(code.getMaxEntries()).hasValue(5);
  }

  @Test
  void aPatternPassesOverCachesThatCannotUseIt() {
    ManagerSettings settings =
        lines(
            "cache.*.eviction = clock",
            "cache.*.admission = adaptive",
            "cache.lru.max-entries = 5",
            "cache.lru.eviction = lru",
            "cache.p*.admission = second-sighting",
            "cache.pinned.pinned = true");

    assertThat(bare(settings, "shared").configuration().getEviction()).isEmpty();
    assertThat(bare(settings, "lru").admission()).isEqualTo(Admission.ALWAYS);
    assertThat(bare(settings, "pinned").admission()).isEqualTo(Admission.ALWAYS);
  }

  @Test
  void theSharedPolicyIsNotThatOfACacheWithItsOwnLimit() {
    ManagerSettings settings = lines("eviction = lfu", "cache.own.max-entries = 5");

    assertThat(bare(settings, "shared").eviction()).isEqualTo(Eviction.LFU);
    assertThat(bare(settings, "shared").admission()).isEqualTo(Admission.ALWAYS);
    assertThat(bare(settings, "own").eviction()).isEqualTo(Eviction.CLOCK);
  }

  @Test
  void aCacheThatMustBePinnedIgnoresLimitsAndExpiry() {
    CacheSettings<Object, Object> cache =
        lines(
                "cache.t.budget = 1MB",
                "cache.t.eviction = lru",
                "cache.t.admission = second-sighting",
                "cache.t.expire-after-write = 1s",
                "cache.*.statistics = true")
            .resolvePinned(
                "t",
                code().setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_DAY)));

    assertThat(cache.limit()).isEqualTo(Limit.PINNED);
    assertThat(cache.configuration())
        .isEqualTo(
            code().setPinned(true).setAdmission(Admission.ALWAYS).setStatisticsEnabled(true));
  }

  static Stream<Arguments> invalidCode() {
    Factory<LongSupplier> timeSource = () -> System::nanoTime;
    return Stream.of(
        arguments(code().setReadThrough(true), "setCacheLoaderFactory"),
        arguments(code().setWriteThrough(true), "setCacheWriterFactory"),
        arguments(code().setTimeSourceFactory(timeSource), "a time source needs a limit"),
        arguments(code().setEviction(Eviction.LRU), "an eviction policy needs a limit"),
        arguments(
            code().setMaxEntries(1).setEviction(Eviction.LRU).setAdmission(Admission.ADAPTIVE),
            "needs clock eviction"),
        arguments(code().setPinned(true).setAdmission(Admission.SECOND_SIGHTING), "a pinned cache"),
        arguments(code().setBudget(64), "too small"),
        arguments(code().setBudget(Long.MAX_VALUE), "more than the maximum heap"));
  }

  @ParameterizedTest
  @MethodSource("invalidCode")
  void invalidCodeIsAnIllegalArgument(Configuration<?, ?> code, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> text("").resolve("books", code))
        .withMessageContainingAll("\"books\"", cause);
  }

  @ParameterizedTest
  @CsvSource({
    "cache.a.eviction = lru, needs a limit",
    "cache.*.admission = adaptive, needs clock eviction",
    "cache.a.key-type = Long, java.lang.Long contradicts java.lang.String"
  })
  void aSettingThatCannotHoldForACacheIsPointedAt(String line, String cause) {
    ManagerSettings settings = lines("eviction = lru", line);

    assertThatThrownBy(() -> settings.resolve("a", new BareConfiguration()))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("line 2", "\"a\"", cause);
  }

  @Test
  void takesAConfigurationThatIsNotComplete() {
    assertThat(text("").resolve("a", new BareConfiguration()).configuration())
        .isEqualTo(
            new CuckooClockConfiguration<String, Long>()
                .setTypes(String.class, Long.class)
                .setStoreByValue(false));
  }

  @Test
  void budgetsFromCodeMustFitTheHeapTogether() {
    CacheSettings<Object, Object> cache = text("").resolve("a", code().setBudget(MB));

    ManagerSettings.requireRoomFor(cache, Limit.maxHeap() - MB);
    assertThatThrownBy(() -> ManagerSettings.requireRoomFor(cache, Limit.maxHeap() - MB + 1))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("\"a\"", "add up to");
  }

  public static final class Constant implements Weigher<Object, Object>, Copier<Object> {
    @Override
    public long weigh(Object key, Object value) {
      return 7;
    }

    @Override
    public Object copy(Object value) {
      return "copy";
    }
  }

  private record BareConfiguration() implements Configuration<String, Long> {
    @Override
    public Class<String> getKeyType() {
      return String.class;
    }

    @Override
    public Class<Long> getValueType() {
      return Long.class;
    }

    @Override
    public boolean isStoreByValue() {
      return false;
    }
  }
}
