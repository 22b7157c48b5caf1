package io.cuckooclock.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cuckooclock.Usage;
import io.cuckooclock.demo.Outcome.CacheFigures;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the demo's application with its own settings files, on fewer requests. */
class DemoTest {
  private static final long BUDGET = 12 * 1024 * 1024;

  private static Outcome uncached;
  private static Outcome cached;
  private static CacheFigures cache;
  private static Usage usage;

  @BeforeAll
  static void serveTheSameRequestsTwice() {
    var trial = new Trial(Demo.CATALOGUE, 40_000);
    cached = trial.withCache(() -> {});
    uncached = trial.withoutCache(() -> {});
    cache = cached.cache().orElseThrow();
    usage = cache.usage();
  }

  @Test
  void givesTheSameAnswersWithFarFewerStatements() {
    assertThat(uncached.cache()).isEmpty();
    assertThat(cached.answers()).isEqualTo(uncached.answers());
    assertThat(cached.statements()).isLessThan(uncached.statements() / 3);
  }

  @Test
  void evictsAndExpires() {
    assertThat(Demo.CATALOGUE.textBytes()).isGreaterThan(4 * BUDGET);
    assertThat(usage.evictions()).isPositive();
    assertThat(usage.expirations()).isPositive();
  }

  @Test
  void chargesJustUnderTheBudget() {
    assertThat(usage.budget()).hasValue(BUDGET);
    assertThat(cache.bytesCharged()).isBetween(BUDGET * 95 / 100, BUDGET);
  }

  @Test
  void holdsAboutWhatItCharges() {
    assertThat(cache.heapHeld()).isCloseTo(usage.bytes(), withinPercentage(5));
  }

  @Test
  void reportsBothOutcomes() {
    assertThat(Report.table(uncached, cached))
        .containsPattern(
            "SQL statements +%s +%s"
                .formatted(Report.count(uncached.statements()), Report.count(cached.statements())))
        .containsPattern("Budget +- +12.00 MB");
  }
}
