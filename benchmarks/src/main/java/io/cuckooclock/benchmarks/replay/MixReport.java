package io.cuckooclock.benchmarks.replay;

import io.cuckooclock.benchmarks.replay.MixReplayer.Outcome;
import io.cuckooclock.benchmarks.report.BarChart;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import io.cuckooclock.internal.budget.Limit;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Compares ways to share a budget on traces of several caches. */
final class MixReport {
  private static final String BASELINE = "optimize = hits";

  private final Output output;
  private final PrintWriter notes;
  private final BarChart chart =
      new BarChart("Time spent on misses, over all budgets", "Geometric mean, % of " + BASELINE);
  private final Table summary = new Table("Trace", "Sharing", "Time on misses (%)", "Hit rate (%)");

  MixReport(Output output, PrintWriter notes) {
    this.output = output;
    this.notes = notes;
  }

  /**
   * Replays one trace, and writes its table under this name.
   *
   * @param given the budgets; if there are none, four shares of all the trace's bytes
   */
  void add(Trace trace, List<Long> given, String file) throws IOException {
    var replayer = new MixReplayer(trace);
    List<Long> budgets =
        given.isEmpty()
            ? LongStream.of(2, 5, 12, 30)
                .map(percent -> Math.max(Limit.MIN_BYTES, replayer.totalBytes() * percent / 100))
                .distinct()
                .boxed()
                .toList()
            : given.stream().sorted().distinct().toList();
    budgets.forEach(Limit::requireWorkableBudget);
    var header =
        new ArrayList<>(List.of("Bytes", "Sharing", "Misses (s)", "Time (%)", "All hits (%)"));
    header.addAll(trace.caches());
    var table = new Table(header);
    Map<String, Double> logOfTime = new LinkedHashMap<>();
    Map<String, Double> hitRate = new LinkedHashMap<>();
    try (var progress = new Progress(notes, budgets.size())) {
      for (long budget : budgets) {
        progress.start(Table.printable(trace.name()) + " at " + budget);
        Outcome baseline = replayer.shared(budget, "optimize", "hits");
        Map<String, Outcome> outcomes = new LinkedHashMap<>(Map.of(BASELINE, baseline));
        outcomes.put("optimize = time", replayer.shared(budget, "optimize", "time"));
        outcomes.put("lru", replayer.shared(budget, "eviction", "lru"));
        outcomes.put("best static split", replayer.bestSplit(budget));
        outcomes.forEach(
            (name, outcome) -> {
              double time = baseline.seconds() == 0 ? 1 : outcome.seconds() / baseline.seconds();
              double hits = 100.0 * Arrays.stream(outcome.hits()).sum() / trace.length();
              var row =
                  new ArrayList<Object>(
                      List.of(
                          budget,
                          name,
                          Table.fixed(outcome.seconds(), 3),
                          Table.fixed(100 * time, 1),
                          Table.fixed(hits, 2)));
              for (int cache = 0; cache < trace.caches().size(); cache++) {
                row.add(Table.fixed(100.0 * outcome.hits()[cache] / replayer.requestsOf(cache), 2));
              }
              table.addRow(row);
              logOfTime.merge(name, Math.log(time) / budgets.size(), Double::sum);
              hitRate.merge(name, hits / budgets.size(), Double::sum);
            });
      }
    }
    System.out.println(
        Table.printable(trace.name()) + ": time on misses, and each cache's hit rate (%)");
    output.write(file, table);
    logOfTime.forEach(
        (name, log) -> {
          chart.add(name, trace.name(), 100 * Math.exp(log));
          summary.add(
              trace.name(),
              name,
              Table.fixed(100 * Math.exp(log), 1),
              Table.fixed(hitRate.getOrDefault(name, Double.NaN), 2));
        });
  }

  void finish() throws IOException {
    System.out.println("Means over the budgets");
    output.write("replay-means", summary);
    output.write("replay", chart);
  }
}
