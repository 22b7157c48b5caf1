package io.cuckooclock.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Filler;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a few seeds of {@link RandomTransactions}, or as many as {@code -Dseeds} says. */
@Timeout(3600)
class RandomTransactionsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void everyCachedReadEndsUpEqualToTheDatabase(int count) {
    try (var nodes = new Nodes(count, RandomTransactions::setup)) {
      Map<Long, List<String>> staleBySeed = new TreeMap<>();
      long first = Long.getLong("firstSeed", 0);
      for (long seed = first; seed < first + Long.getLong("seeds", 4); seed++) {
        staleBySeed.put(seed, RandomTransactions.run(nodes, seed));
      }
      staleBySeed.values().removeIf(List::isEmpty);

      assertThat(staleBySeed).isEmpty();
      Statistics statistics = nodes.first().sessions().getStatistics();
      assertThat(statistics.getSecondLevelCacheHitCount()).isPositive();
      assertThat(statistics.getNaturalIdCacheHitCount()).isPositive();
      assertThat(statistics.getQueryCacheHitCount()).isPositive();
      assertThat(nodes.all).anyMatch(app -> app.usage(Filler.class.getName()).evictions() > 0);
      assertThat(nodes.first().manager().usage().expirations()).isPositive();
    }
  }
}
