package io.cuckooclock.benchmarks.replay;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.benchmarks.providers.Provider;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real cache gives the figures that independent implementations give on this workload. */
class LibraryFiguresTest {
  private static final Trace LIBRARY = Workload.LIBRARY.generate();
  private static final int LIFETIME = 3_000;

  private final Replayer replayer = new Replayer(LIBRARY, 1, share -> {});

  @Test
  void theWorkloadIsTheReferenceSequence() {
    int checksum =
        IntStream.range(0, LIBRARY.length()).reduce(0, (sum, at) -> 31 * sum + LIBRARY.key(at));

    assertThat(LIBRARY.length()).isEqualTo(200_000);
    assertThat(LIBRARY.distinctKeys()).isEqualTo(15_949);
    assertThat(checksum).isEqualTo(-1_877_210_794);
  }

  @ParameterizedTest
  @CsvSource({
    "LRU, 2247, 166021", "LRU, 4494, 174719", "LRU, 8988, 180028",
    "LFU, 2061, 157264", "LFU, 4123, 174296", "LFU, 8247, 179254"
  })
  void lruAndLfuAreExact(Contender policy, int entries, long hits) {
    assertThat(Math.round(percent(policy, entries) * LIBRARY.length() / 100)).isEqualTo(hits);
  }

  @ParameterizedTest
  @CsvSource({"2469, 78.5", "4938, 85.0", "9876, 89.9"})
  void randomIsFair(int entries, double percent) {
    assertThat(percent(Contender.RANDOM, entries)).isCloseTo(percent, within(0.3));
  }

  @ParameterizedTest
  @ValueSource(ints = {250, 1_000})
  void clockLeadsWhereSpaceIsTight(int entries) {
    assertThat(percent(Contender.CLOCK, entries))
        .isGreaterThan(percent(Contender.CACHE2K, entries) + 3)
        .isGreaterThan(percent(Contender.LRU, entries) + 3);
  }

  @ParameterizedTest
  @CsvSource({"250, 67.35", "2247, 89.02"})
  void theOptimumIsBeladys(int entries, double percent) {
    var optimum = new Optimum(LIBRARY);

    assertThat(100 * optimum.byEntries(entries)).isCloseTo(percent, within(0.006));
    assertThat(100 * optimum.boundByBytes(10L * entries, request -> 10))
        .isBetween(percent, percent + 3);
  }

  @ParameterizedTest
  @ValueSource(ints = {2_247, 4_494, 8_988})
  void soonestExpiryIsExactAndKeepsNoDeadEntry(int entries) {
    var nanos = new AtomicLong();
    var configuration =
        new CuckooClockConfiguration<Integer, Integer>()
            .setMaxEntries(entries)
            .setEviction(Eviction.SOONEST_EXPIRY)
            .setTimeSourceFactory(() -> nanos::get)
            .setExpiryPolicyFactory(
                CreatedExpiryPolicy.factoryOf(new Duration(MILLISECONDS, LIFETIME)));
    Cache<Integer, Integer> cache =
        Provider.CUCKOOCLOCK.manager().createCache("expiring", configuration);
    int[] writtenAt = new int[LIBRARY.distinctKeys()];
    int hits = 0;
    try {
      for (int request = 0; request < LIBRARY.length(); request++) {
        nanos.addAndGet(MILLISECONDS.toNanos(1));
        int key = LIBRARY.key(request);
        if (cache.get(key) == null) {
          cache.put(key, key);
          writtenAt[key] = request;
        } else {
          hits++;
        }
      }
      CuckooClockCache<?, ?> ours = cache.unwrap(CuckooClockCache.class);
      ours.cleanUp();

      assertThat(hits).isEqualTo(130_965);
      assertThat(ours.usage().entries())
          .isEqualTo(Arrays.stream(writtenAt).filter(at -> at >= 200_000 - LIFETIME).count())
          .isEqualTo(8_988 - 7_969);
    } finally {
      Provider.destroy(cache);
    }
  }

  private double percent(Contender contender, int entries) {
    return 100 * replayer.byEntries(contender, entries).requests();
  }
}
