package io.cuckooclock.internal.settings;

import static io.cuckooclock.internal.settings.Samples.bare;
import static io.cuckooclock.internal.settings.Samples.lines;
import static io.cuckooclock.internal.settings.Samples.properties;
import static io.cuckooclock.internal.settings.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockConfiguration;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.configuration.FactoryBuilder;
import javax.cache.expiry.ExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Refresh, jitter, and both kinds of expiry for one cache. */
class TimingSettingsTest {
  private static final String REFRESH = "cache.a.refresh-after-write = 1m";

  private static CuckooClockConfiguration<Object, Object> inForce(
      ManagerSettings settings, String name) {
    return bare(settings, name).configuration();
  }

  /** The seconds after a write and after an access; null for an access that changes nothing. */
  private static String expiry(ManagerSettings settings, String name) {
    ExpiryPolicy policy = inForce(settings, name).getExpiryPolicyFactory().create();
    return Stream.of(policy.getExpiryForUpdate(), policy.getExpiryForAccess())
        .map(time -> time == null ? "null" : "" + time.getAdjustedTime(0) / 1000)
        .toList()
        .toString();
  }

  @Test
  void bothKindsOfExpiryInOneSourceMakeOneSetting() {
    ManagerSettings settings =
        lines(
            "cache.*.expire-after-access = 3s",
            "cache.*.expire-after-write = 9s",
            "cache.*.expire-after-access = 3s",
            "cache.*.expire-after-write = 9s",
            "cache.closer*.expire-after-write = 5s",
            "cache.idle.expire-after-access = 2s",
            "cache.off.expire-after-access = never",
            "cache.off.expire-after-write = 4s");

    assertThat(Stream.of("any", "closer", "idle", "off").map(name -> expiry(settings, name)))
        .containsExactly("[9, 3]", "[5, null]", "[2, 2]", "[4, null]");
  }

  @Test
  void aLaterSourceReplacesBoth(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("app.properties"),
            "cuckooclock.cache.a.expire-after-write=9s\ncuckooclock.cache.a.expire-after-access=3s");
    Properties later = properties("cuckooclock.cache.a.expire-after-access", "2s");

    assertThat(expiry(ManagerSettings.load(file.toUri(), Samples.LOADER, later), "a"))
        .isEqualTo("[2, 2]");
  }

  @ParameterizedTest
  @CsvSource({
    "cache.a.statistics = true, needs a lifetime that counts from the write",
    "cache.a.expire-after-access = 1h, needs a lifetime that counts from the write",
    "cache.a.expire-after-write = 1m, entries expire after 1m",
    "cache.*.expire-after-write = 30s, entries expire after 30s"
  })
  void aRefreshThatCannotWorkSaysWhatToWrite(String other, String problem) {
    assertThatThrownBy(() -> bare(lines(other, REFRESH), "a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("line 2", problem, "\"expire-after-write\" longer than 1m");
  }

  @Test
  void aRefreshInCodeUnderACustomPolicyIsAnIllegalArgument() {
    var code = withCustomPolicy().setRefreshAfterWrite(Duration.ofSeconds(5));

    assertThatThrownBy(() -> text("").resolve("a", code))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(Custom.class.getName(), "ModifiedExpiryPolicy", "longer than 5s");
  }

  @Test
  void aPatternPassesOverCachesThatCannotHaveItAndOverTheCode() {
    ManagerSettings settings =
        lines(
            "cache.*.refresh-after-write = 1m",
            "cache.*.expiry-jitter = 12.5%",
            "cache.long*.expire-after-write = 1h",
            "cache.long-off.refresh-after-write = never",
            "cache.short.expire-after-write = 1m",
            "cache.idle.expire-after-access = 1h");
    var code =
        new CuckooClockConfiguration<>()
            .setRefreshAfterWrite(Duration.ofSeconds(5))
            .setExpiryJitter(0);

    assertThat(inForce(settings, "long").getRefreshAfterWrite()).hasValue(Duration.ofMinutes(1));
    assertThat(inForce(settings, "long").getExpiryJitter()).hasValue(0.125);
    assertThat(List.of("long-off", "short", "idle", "eternal"))
        .allMatch(name -> inForce(settings, name).getRefreshAfterWrite().isEmpty());
    assertThat(inForce(settings, "eternal").getExpiryJitter()).isEmpty();
    assertThat(settings.resolve("long", withCustomPolicy()).configuration().getRefreshAfterWrite())
        .isEmpty();
    assertThat(settings.resolvePinned("long", code).configuration().getRefreshAfterWrite())
        .isEmpty();
    assertThat(settings.resolve("long", code).configuration().getRefreshAfterWrite())
        .hasValue(Duration.ofSeconds(5));
    assertThat(settings.resolve("long", code).configuration().getExpiryJitter()).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({
    "expiry-jitter = 51%, from 0% to 50%",
    "expiry-jitter = 0.1, such as 10%",
    "expiry-jitter = 5s, such as 10%",
    "expiry-jitter = -1%, negative",
    "refresh-after-write = 0, write never",
    "refresh-after-write = 0s, write never",
    "refresh-after-write = 30, needs a unit",
    "refreshAfterWrite = 1m, did you mean \"refresh-after-write\"",
    "jitter = 10%, did you mean \"expiry-jitter\""
  })
  void aBadLineSaysWhatToWrite(String line, String advice) {
    assertThatThrownBy(() -> lines("cache.a." + line)).hasMessageContaining(advice);
  }

  @Test
  void theSettersRefuseWhatCannotWork() {
    var code = new CuckooClockConfiguration<>();

    assertThatThrownBy(() -> code.setRefreshAfterWrite(Duration.ZERO))
        .hasMessageContaining("positive");
    assertThatThrownBy(() -> code.setExpiryJitter(10)).hasMessageContaining("give 0.1");
    assertThatThrownBy(() -> code.setExpiryJitter(Double.NaN)).hasMessageContaining("0 to 0.5");
  }

  @Test
  void theSettingsInForceSurviveSerialization() throws Exception {
    var inForce =
        inForce(
            lines(
                REFRESH,
                "cache.a.expire-after-write = 1h",
                "cache.a.expire-after-access = 5m",
                "cache.a.expiry-jitter = 5%"),
            "a");
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(inForce);
    }

    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(inForce)
        .isNotEqualTo(new CuckooClockConfiguration<>(inForce).setExpiryJitter(0));
  }

  private static CuckooClockConfiguration<Object, Object> withCustomPolicy() {
    return new CuckooClockConfiguration<>()
        .setExpiryPolicyFactory(FactoryBuilder.factoryOf(Custom.class));
  }

  public static final class Custom implements ExpiryPolicy {
    @Override
    public javax.cache.expiry.Duration getExpiryForCreation() {
      return javax.cache.expiry.Duration.ONE_DAY;
    }

    @Override
    public javax.cache.expiry.Duration getExpiryForAccess() {
      return null;
    }

    @Override
    public javax.cache.expiry.Duration getExpiryForUpdate() {
      return null;
    }
  }
}
