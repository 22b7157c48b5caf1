package io.cuckooclock.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.store.ClockedManager;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecentRatesTest {
  @RegisterExtension final ClockedManager manager = new ClockedManager();

  private final CuckooClockConfiguration<Integer, String> counted =
      new CuckooClockConfiguration<Integer, String>().setStatisticsEnabled(true);

  private CuckooClockCache<Integer, String> create(String name) {
    CuckooClockCache<Integer, String> cache = manager.create(name, counted);
    cache.put(0, "present");
    return cache;
  }

  /** Makes 100 reads a second. */
  private void read(CuckooClockCache<Integer, String> cache, int seconds, int hitPercent) {
    for (int i = 0; i < seconds * 100; i++) {
      cache.get(i * 37 % 100 < hitPercent ? 0 : 1 + i);
      manager.advance(Duration.ofMillis(10));
    }
  }

  @ParameterizedTest(name = "watched: {0}, fixed cost: {1}")
  @CsvSource({"true, false", "false, false", "false, true"})
  void aFallShowsBesideTheLifetimesMean(boolean watched, boolean fixedCost) {
    if (fixedCost) {
      counted.setMissCost(Duration.ofMillis(5));
    }
    var cache = create("books");
    read(cache, 3600, 99);
    for (int second = 0; second < 65; second += 5) {
      read(cache, 5, 49);
      if (watched) {
        cache.usage();
      }
    }

    Usage usage = cache.usage();
    assertThat(usage.recentHitRate().orElseThrow()).isCloseTo(0.49, within(0.002));
    assertThat(usage.hitRate().orElseThrow()).isCloseTo(0.98, within(0.002));
  }

  @Test
  void aBurstBeforeAPauseIsForgottenThoughNobodyLooked() {
    var cache = create("books");
    read(cache, 9, 99);
    manager.advance(Duration.ofSeconds(61));
    read(cache, 5, 49);

    assertThat(cache.usage().recentHitRate().orElseThrow()).isCloseTo(0.49, within(0.01));
  }

  @Test
  void aRecoveryShowsThoughNothingMisses() {
    var cache = create("books");
    read(cache, 600, 10);
    read(cache, 75, 100);

    assertThat(cache.usage().recentHitRate()).hasValue(1);
  }

  @Test
  void aFewHitsCountFromTheLookThatFindsThemUntilAMinuteLater() {
    var cache = create("books");
    read(cache, 1, 50);
    assertThat(cache.usage().recentHitRate()).hasValue(0.5);
    manager.advance(Duration.ofSeconds(60));
    assertThat(cache.usage().recentHitRate()).isEmpty();

    manager.advance(Duration.ofSeconds(30));
    cache.get(0);
    assertThat(cache.usage().recentHitRate()).hasValue(1);
    manager.advance(Duration.ofSeconds(60));
    assertThat(cache.usage().recentHitRate()).isEmpty();
    assertThat(cache.usage().recentHitRateAtTwiceTheBudget()).isEmpty();
  }

  @Test
  void aManagerWeighsItsCachesByTheirRecentReads() {
    var old = create("old");
    read(old, 100, 100);
    manager.advance(Duration.ofMinutes(1));
    read(create("busy"), 3, 0);
    read(create("quiet"), 1, 100);

    assertThat(manager.get().usage().recentHitRate()).hasValue(0.25);
  }

  @Test
  void theEstimateFollowsAWorkingSetThatHasOutgrownTheLimit() {
    counted.setMaxEntries(1000);
    var cache = create("books");
    var random = new Random(1);
    for (int i = 0; i < 300_000; i++) {
      cache.get(random.nextInt(i < 200_000 ? 500 : 2000), key -> "value");
      manager.advance(Duration.ofMillis(1));
    }

    Usage usage = cache.usage();
    assertThat(usage.recentHitRate().orElseThrow()).isCloseTo(0.5, within(0.03));
    assertThat(usage.recentHitRateAtTwiceTheBudget().orElseThrow()).isGreaterThan(0.8);
  }

  @Test
  void anotherPolicyHasNoEstimateAndACacheWithoutStatisticsNoRate() {
    counted.setMaxEntries(10).setEviction(Eviction.LRU);
    var lru = create("lru");
    counted.setStatisticsEnabled(false);
    var uncounted = create("uncounted");
    read(lru, 1, 50);
    read(uncounted, 1, 50);

    assertThat(lru.usage().recentHitRate()).hasValue(0.5);
    assertThat(lru.usage().recentHitRateAtTwiceTheBudget()).isEmpty();
    assertThat(uncounted.usage().recentHitRate()).isEmpty();
  }
}
