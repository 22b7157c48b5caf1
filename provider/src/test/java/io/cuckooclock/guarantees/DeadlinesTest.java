package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.event.EventType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two deadlines for one entry, and jitter. */
class DeadlinesTest extends Fixture {
  private static final String[] BOTH = {"expire-after-write=10s", "expire-after-access=3s"};

  private final List<CacheManager> managers = new ArrayList<>();

  @AfterEach
  void closeManagers() {
    managers.forEach(CacheManager::close);
  }

  private CuckooClockCache<Integer, Integer> cache(String... settings) {
    var properties = new Properties();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("cuckooclock.cache.c." + parts[0], parts[1]);
    }
    CacheManager own = newManager(properties);
    managers.add(own);
    return vendor(own.createCache("c", this.<Integer, Integer>configuration().setBudget(8 << 20)));
  }

  private void advanceSeconds(int seconds) {
    advance(Duration.ofSeconds(seconds));
  }

  @Test
  void whicheverDeadlineComesFirstEndsTheEntry() {
    var cache = cache(BOTH);
    var listener = Recorder.listeningTo(cache, true);
    cache.putAll(Map.of(1, 1, 2, 2, 3, 3));
    for (int second = 2; second <= 8; second += 2) {
      advanceSeconds(2);
      assertThat(cache.get(1)).isOne();
      Integer processed = cache.invoke(3, (entry, arguments) -> entry.getValue());
      assertThat(processed).isEqualTo(3);
      assertThat(cache.containsKey(2)).as("the idle one at %d s", second).isEqualTo(second < 3);
    }
    advance(Duration.ofSeconds(2).minusNanos(1));
    assertThat(cache.getAll(Set.of(1, 3))).hasSize(2);
    advance(Duration.ofNanos(1));
    cache.cleanUp();

    assertThat(cache.usage().entries()).isZero();
    eventually(() -> assertThat(listener.count(EventType.EXPIRED)).isEqualTo(3));
  }

  @Test
  void aWriteRestartsBothAndALifetimeOfItsOwnReplacesTheWrites() {
    var cache = cache(BOTH);
    cache.put(2, 2, Duration.ofSeconds(5));
    for (int second = 2; second <= 20; second += 2) {
      cache.put(1, 1);
      advanceSeconds(2);
      assertThat(cache.get(1)).isOne();
      assertThat(cache.get(2) != null).as("at %d s", second).isEqualTo(second < 5);
    }
    cache.put(2, 2, Duration.ofHours(1));
    advanceSeconds(3);

    assertThat(contents(cache)).isEmpty();
  }

  @Test
  void refreshGoesByTheWriteAndNotByTheLastRead() {
    var cache = cache(BOTH[0], BOTH[1], "refresh-after-write=5s");
    cache.put(1, 0);
    List<Integer> seen = new ArrayList<>();
    for (int second = 2; second <= 12; second += 2) {
      advanceSeconds(2);
      int now = second;
      seen.add(cache.get(1, key -> now));
    }

    assertThat(seen).containsExactly(0, 0, 6, 6, 6, 12);
  }

  @Test
  void onlyACacheWithBothPaysForTheSecondDeadline() {
    long timed = bytesOfAThousand(cache(BOTH[0]));

    assertThat(bytesOfAThousand(cache(BOTH[0], "refresh-after-write=1s", "expiry-jitter=0%")))
        .isEqualTo(timed);
    assertThat(bytesOfAThousand(cache("expire-after-write=10s", "expire-after-access=10s")))
        .isEqualTo(timed + 8000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"expire-after-write=100s", "expire-after-access=100s"})
  void jitterSpreadsDeadlinesAndNeverLengthensOne(String expiry) {
    var cache = cache(expiry, "expiry-jitter=20%");
    range(0, 2000).forEach(key -> cache.put(key, key));

    advanceSeconds(80);
    assertThat(alive(cache)).isEqualTo(2000);
    advanceSeconds(10);
    assertThat(alive(cache)).isBetween(700L, 1300L); // 13 standard deviations
    advanceSeconds(10);
    assertThat(alive(cache)).isZero();
  }

  @Test
  void withRefreshJitterIsAShareOfTheRefreshAge() {
    var cache = cache("expire-after-write=1h", "refresh-after-write=100s", "expiry-jitter=20%");
    range(0, 2000).forEach(key -> cache.put(key, 0));
    List<Long> refreshed = new ArrayList<>();
    for (int step : List.of(80, 10, 10)) {
      advanceSeconds(step);
      range(0, 2000).forEach(key -> cache.get(key, k -> 1));
      refreshed.add(cache.usage().refreshes());
    }

    assertThat(refreshed).startsWith(0L).endsWith(2000L);
    assertThat(refreshed.get(1)).isBetween(700L, 1300L);
  }

  private static long alive(Cache<Integer, Integer> cache) {
    return range(0, 2000).stream().filter(cache::containsKey).count();
  }

  private static long bytesOfAThousand(CuckooClockCache<Integer, Integer> cache) {
    cache.put(-1, 0);
    long before = cache.usage().bytes();
    range(0, 1000).forEach(key -> cache.put(key, 0));
    return cache.usage().bytes() - before;
  }
}
