package io.cuckooclock.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class MatchTest {
  private final List<Row> rows = new Plan(new Effort()).rows(Section.MAIN);

  @Test
  void theManualGetsALineForEachRowAndAColumnForEachPeer() {
    var matches =
        List.of(
            match(rows.get(0), Contender.CACHE2K, 20, 60, 40),
            match(rows.get(0), Contender.MAP, 120, 120, 120),
            match(rows.get(1), Contender.CACHE2K, 30, 30, 30));

    assertThat(Match.inBrief(matches).toMarkdown())
        .contains(
            "| Workload | Threads | Million/s | × cache2k | × ConcurrentHashMap |",
            "| get | 1 | 60.0 | 1.50 (1.00–3.00) | 0.500 (0.500–0.500) |",
            "| get | 2 | 60.0 | 2.00 (2.00–2.00) | - |");
  }

  private static Match match(Row row, Contender other, double... theirs) {
    List<Pair> pairs = DoubleStream.of(theirs).mapToObj(rate -> Pair.of(60, rate)).toList();
    return new Match(Section.MAIN, row, (JmhTrial) row.trial(), Side.of(other), pairs);
  }
}
