package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.SharedBudget.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import javax.cache.Cache;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a miss costs is learned with no user code, and can decide what the budget keeps. */
class MissCostTest extends Fixture {
  private static final int BUDGET = 1 << 20;
  private static final Duration SLOW = Duration.ofMillis(20);
  private static final Duration QUICK = Duration.ofNanos(100_000);

  @ParameterizedTest
  @ValueSource(strings = {"put", "another thread", "function", "invoke", "asked again"})
  void theWayFromAMissToItsValueIsTimed(String way) {
    try (var budget = new SharedBudget(BUDGET, "cache.*.statistics=true")) {
      var cache = budget.create("cache");
      assertThat(cache.usage().missCost()).isEmpty();
      IntSupplier compute =
          () -> {
            budget.advance(SLOW);
            return 100;
          };

      switch (way) {
        case "function" -> cache.get(1, key -> compute.getAsInt());
        case "invoke" ->
            cache.invoke(
                1,
                (entry, arguments) -> {
                  entry.setValue(compute.getAsInt());
                  return null;
                });
        default -> {
          cache.get(1);
          int value = compute.getAsInt();
          if (way.equals("asked again")) {
            cache.get(1);
          }
          if (way.equals("another thread")) {
            Threads.start(() -> cache.put(1, value)).join();
          } else {
            cache.put(1, value);
          }
        }
      }
      range(0, 3).forEach(unused -> cache.get(1));

      assertThat(cache.usage().missCost()).contains(SLOW);
      assertThat(cache.usage().timeSaved()).isEqualTo(SLOW.multipliedBy(3));
    }
  }

  @Test
  void aPutWithNoRecentMissTeachesNothing() {
    try (var budget = new SharedBudget(BUDGET, "cache.timed.statistics=true")) {
      var timed = budget.create("timed");
      var untimed = budget.create("untimed");

      timed.put(1, 100);
      timed.putIfAbsent(2, 100);
      timed.get(3);
      budget.advance(Duration.ofSeconds(31));
      timed.put(3, 100);
      request(budget, untimed, 1, SLOW);

      assertThat(budget.manager.usage().missCost()).isEmpty();
    }
  }

  @Test
  void aLoadThatFindsNothingDoesNotMakeTheNextLookSlow() {
    try (var budget = new SharedBudget(BUDGET, "cache.*.statistics=true")) {
      var cache = budget.create("cache");
      cache.get(1, key -> null);
      budget.advance(Duration.ofSeconds(10));

      cache.get(
          1,
          key -> {
            budget.advance(SLOW);
            return 100;
          });

      assertThat(cache.usage().missCost()).contains(SLOW);
    }
  }

  @Test
  void aCostThatIsSetIsNotMeasuredAndAManagerWeighsItsCachesByTheirMisses() throws Exception {
    try (var budget =
        new SharedBudget(BUDGET, "cache.*.statistics=true", "cache.quick.miss-cost=250us")) {
      var quick = budget.create("quick");
      var slow = budget.create("slow", sized().setMissCost(Duration.ofNanos(1_250_000)));

      List.of(1, 2, 3, 1, 2, 3, 1).forEach(key -> request(budget, quick, key, SLOW));
      List.of(1, 1).forEach(key -> request(budget, slow, key, SLOW));

      assertThat(quick.usage().missCost()).contains(Duration.ofNanos(250_000));
      assertThat(budget.manager.usage().missCost()).contains(Duration.ofNanos(500_000));
      assertThat(budget.manager.usage().timeSaved()).isEqualTo(Duration.ofNanos(2_250_000));
      ObjectName bean =
          mbeans("io.cuckooclock:type=Usage,CacheManager=shared,Cache=quick").iterator().next();
      var server = ManagementFactory.getPlatformMBeanServer();
      assertThat(server.getAttribute(bean, "MissCostMicros")).isEqualTo(250.0);
      assertThat(server.getAttribute(bean, "TimeSavedMillis")).isEqualTo(1L);
    }
  }

  @Test
  void theTimeSavedDoesNotFallWhenMissesGetCheaper() {
    try (var budget = new SharedBudget(BUDGET, "cache.*.statistics=true")) {
      var cache = budget.create("cache");
      List.of(0, 0).forEach(key -> request(budget, cache, key, SLOW));
      assertThat(cache.usage().timeSaved()).isEqualTo(SLOW);

      range(1, 2000).forEach(key -> request(budget, cache, key, QUICK));

      assertThat(cache.usage().missCost().orElseThrow()).isCloseTo(QUICK, QUICK.dividedBy(10));
      assertThat(cache.usage().timeSaved()).isEqualTo(SLOW);
    }
  }

  @Test
  void optimizingForTimeKeepsWhatIsSlowToGet() {
    Outcome hits = mix("hits", QUICK, SLOW, 0.4);
    Outcome time = mix("time", QUICK, SLOW, 0.4);

    assertThat(time.seconds).isLessThan(0.7 * hits.seconds);
    assertThat(time.hits).isLessThan(hits.hits);
  }

  @Test
  void optimizingForHitsDoesNotDependOnTiming() {
    assertThat(mix("hits", QUICK, SLOW, 0.4).hits).isEqualTo(mix("hits", SLOW, QUICK, 0).hits);
  }

  @Test
  void equalCostsDecideNothingHoweverNoisy() {
    double hits = mix("hits", SLOW, SLOW, 1).seconds;

    assertThat(mix("time", SLOW, SLOW, 1).seconds).isCloseTo(hits, within(hits / 100));
  }

  @Test
  void aCostlyScanGainsNothing() {
    try (var budget = new SharedBudget(BUDGET, "optimize=time")) {
      var hot = budget.create("hot");
      var scan = budget.create("scan");
      var random = new SplittableRandom(1);
      int hits = 0;

      for (int i = 0; i < 60_000; i++) {
        hits += request(budget, hot, random.nextInt(700), QUICK) && i >= 30_000 ? 1 : 0;
        request(budget, scan, i, Duration.ofSeconds(1));
      }

      assertThat(hits).isGreaterThan(30_000 * 95 / 100);
    }
  }

  private record Outcome(int hits, double seconds) {}

  /** A busy cache and a quiet one, either of which could use the whole budget. */
  private static Outcome mix(String goal, Duration busyCost, Duration quietCost, double noise) {
    try (var budget = new SharedBudget(BUDGET, "optimize=" + goal, "cache.*.statistics=true")) {
      var busy = budget.create("busy");
      var quiet = budget.create("quiet");
      var random = new Random(1);
      int hits = 0;
      double seconds = 0;
      for (int i = 0; i < 100_000; i++) {
        boolean isQuiet = i % 10 == 0;
        long nanos =
            (long)
                ((isQuiet ? quietCost : busyCost).toNanos()
                    * Math.exp(noise * random.nextGaussian()));
        int key = (int) ((isQuiet ? 1000 : 4000) * Math.pow(random.nextDouble(), 3));
        boolean hit = request(budget, isQuiet ? quiet : busy, key, Duration.ofNanos(nanos));
        hits += hit ? 1 : 0;
        seconds += hit ? 0 : nanos / 1e9;
      }
      return new Outcome(hits, seconds);
    }
  }

  private static boolean request(
      SharedBudget budget, Cache<Integer, Integer> cache, int key, Duration cost) {
    boolean hit = cache.get(key) != null;
    if (!hit) {
      budget.advance(cost);
      cache.put(key, 1000);
    }
    return hit;
  }
}
