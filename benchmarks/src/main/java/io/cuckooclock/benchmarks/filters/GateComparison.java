package io.cuckooclock.benchmarks.filters;

import io.cuckooclock.benchmarks.replay.Trace;
import io.cuckooclock.benchmarks.report.LineChart;
import io.cuckooclock.benchmarks.report.Table;
import java.util.ArrayList;
import java.util.List;

/** The hit rates of {@link GatedCache}s that give each design the same shares of their budget. */
final class GateComparison {
  private static final List<Double> FILTER_PERCENTS = List.of(0.5, 1.0, 2.0, 5.0);
  private static final List<Double> INVALIDATIONS = List.of(0.0, 0.05);

  /** The budgets of a trace hold these shares of its keys. */
  private static final List<Double> BUDGETS = List.of(0.05, 0.2);

  private static final int FEWEST_ENTRIES = 200;

  /** A rival may trade accuracy for room, and is shown at the rate that serves it better. */
  private static final List<Double> RATES = List.of(FilterDesign.OUR_RATE, 0.03);

  private static final int SAMPLE_KEYS = 10_000;

  /** A row for each design, and a column for each share with and without invalidations. */
  final Table means;

  /** A row for each trace behind each mean. */
  final Table details;

  final LineChart chart =
      new LineChart("A filter as the gate of a cache", "Filter, % of the budget", "Mean hits, %");

  private final List<Trace> traces;

  GateComparison(List<Trace> traces, List<FilterDesign> designs) {
    this.traces = traces;
    List<String> header = new ArrayList<>(List.of("Hits %"));
    for (double invalidations : INVALIDATIONS) {
      for (double percent : FILTER_PERCENTS) {
        header.add(Table.fixed(percent, 1) + (invalidations == 0 ? "%" : "%, inv."));
      }
    }
    means = new Table(header);
    details = new Table("Design", "Rate %", "Filter %", "Invalidations %", "Trace", "Hits %");
    designs.forEach(this::compare);
  }

  private void compare(FilterDesign design) {
    List<Double> rates = design == FilterDesign.CUCKOO ? List.of(FilterDesign.OUR_RATE) : RATES;
    List<String> row = new ArrayList<>(List.of(design.title));
    for (double invalidations : INVALIDATIONS) {
      for (double percent : FILTER_PERCENTS) {
        double best = 0;
        for (double rate : rates) {
          best = Math.max(best, meanHits(design, rate, percent, invalidations));
        }
        row.add(Table.fixed(best, 2));
        if (invalidations == 0) {
          chart.add(design.title, percent, best);
        }
      }
    }
    means.addRow(row);
  }

  private double meanHits(FilterDesign design, double rate, double percent, double invalidations) {
    double bytesPerKey = bytesPerKey(design, rate);
    double mean = 0;
    for (Trace trace : traces) {
      double hits = 0;
      for (double share : BUDGETS) {
        long entries = Math.max(FEWEST_ENTRIES, (long) (share * trace.distinctKeys()));
        long budget = entries * GatedCache.ENTRY_BYTES;
        int keys = (int) (budget * percent / 100 / bytesPerKey);
        var cache = new GatedCache(trace, budget, design, keys, rate);
        hits += cache.replay(invalidations) / BUDGETS.size();
      }
      details.add(design.title, 100 * rate, percent, 100 * invalidations, trace.name(), hits);
      mean += hits / traces.size();
    }
    return mean;
  }

  private static double bytesPerKey(FilterDesign design, double rate) {
    Filter sample = design.filled(SAMPLE_KEYS, rate);
    sample.contains(0); // Makes a static design build itself.
    return (double) sample.bits() / Byte.SIZE / SAMPLE_KEYS;
  }
}
