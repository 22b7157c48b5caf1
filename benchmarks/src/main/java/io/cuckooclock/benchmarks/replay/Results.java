package io.cuckooclock.benchmarks.replay;

import io.cuckooclock.benchmarks.report.LineChart;
import io.cuckooclock.benchmarks.report.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hit rates by cache and size, as a table or a chart. */
final class Results {
  /** A logarithmic axis labels powers of ten, and needs two of them to be read. */
  private static final int LOGARITHMIC_SPAN = 100;

  private final String unit;
  private final List<Long> sizes;
  private final Map<String, List<Double>> percentages = new LinkedHashMap<>();

  Results(String unit, List<Long> sizes) {
    this.unit = unit;
    this.sizes = sizes;
  }

  /** Adds a cache's hit rate, from 0 to 1 or NaN, at the next of the sizes. */
  void add(String cache, double hitRate) {
    percentages.computeIfAbsent(cache, unused -> new ArrayList<>()).add(100 * hitRate);
  }

  Table table() {
    var header = new ArrayList<>(List.of(unit));
    header.addAll(percentages.keySet());
    var table = new Table(header);
    for (int row = 0; row < sizes.size(); row++) {
      var cells = new ArrayList<Object>(List.of(sizes.get(row)));
      for (List<Double> column : percentages.values()) {
        cells.add(Table.fixed(column.get(row), 2));
      }
      table.addRow(cells);
    }
    return table;
  }

  LineChart chart(String title, String dashed) {
    var chart = new LineChart(title, unit, "Hit rate (%)").dashed(dashed);
    if (sizes.get(sizes.size() - 1) / sizes.get(0) >= LOGARITHMIC_SPAN) {
      chart.logX();
    }
    percentages.forEach(
        (cache, column) -> {
          for (int row = 0; row < sizes.size(); row++) {
            chart.add(cache, sizes.get(row).doubleValue(), column.get(row));
          }
        });
    return chart;
  }
}
