package io.cuckooclock.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockConfiguration;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys that say how a budget is shared. */
class SharingSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "250us, 250000",
    "0.25 ms, 250000",
    "50ms, 50000000",
    "1ms 500us, 1500000",
    "PT0.0001S, 100000"
  })
  void aCostMayBeShorterThanAMillisecond(String text, long nanos) {
    assertThat(inForce("cache.a.miss-cost=" + text).getMissCost())
        .contains(Duration.ofNanos(nanos));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "2KB, 2048", "1.5m, 1572864", "4096, 4096"})
  void aReserveMayBeSmallerThanAnyBudget(String text, long bytes) {
    assertThat(inForce("cache.a.reserve=" + text).getReserve()).hasValue(bytes);
  }

  @Test
  void aPatternsReservePassesOverACacheWithALimitOfItsOwn() {
    assertThat(inForce("cache.*.reserve=1MB;cache.a.max-entries=5").getReserve()).isEmpty();
  }

  @Test
  void managersThatOptimizeDifferentlyShareNoBudget() {
    assertThat(load("optimize=Time").budget().optimizesTime()).isTrue();
    assertThat(load("budget=1MB;optimize=time").budget()).isNotEqualTo(load("budget=1MB").budget());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cache.a.reserve=10%                      | write a size such as 512KB
      cache.a.reserve=200                      | it counts bytes, and not entries
      cache.a.reserve=1MB;cache.a.pinned=true  | has a limit of its own
      cache.a.miss-cost=50                     | it needs a unit
      cache.a.miss-cost=0ms                    | longer than zero
      optimize=latency                         | one of hits, time
      optimize=time;eviction=lru               | only clock eviction
      """)
  void aMistakeIsExplained(String settings, String advice) {
    assertThatThrownBy(() -> inForce(settings))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining(advice);
  }

  private static CuckooClockConfiguration<Object, Object> inForce(String settings) {
    return load(settings).resolve("a", new CuckooClockConfiguration<>()).configuration();
  }

  private static ManagerSettings load(String settings) {
    var properties = new Properties();
    for (String setting : settings.split(";", -1)) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("cuckooclock." + parts[0], parts[1]);
    }
    return ManagerSettings.load(
        URI.create("none"), SharingSettingsTest.class.getClassLoader(), properties);
  }
}
