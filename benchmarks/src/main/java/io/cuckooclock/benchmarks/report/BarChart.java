package io.cuckooclock.benchmarks.report;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.style.Styler.LegendLayout;
import org.knowm.xchart.style.Styler.LegendPosition;

/** A group of bars for each category, with one bar for each series. Bars start at zero. */
public final class BarChart extends Chart {
  /** About as many characters as fit side by side under the plot. */
  private static final int LEVEL_LABEL_CHARACTERS = 120;

  private static final int MOST_SERIES_IN_A_LINE = 5;

  private final Set<String> categories = new LinkedHashSet<>();
  private final Map<String, Map<String, Double>> bars = new LinkedHashMap<>();

  public BarChart(String title, String yTitle) {
    super(title, "", yTitle);
  }

  /** Adds a bar, unless its value is NaN. */
  public BarChart add(String series, String category, double value) {
    if (Double.isFinite(value)) {
      categories.add(category);
      bars.computeIfAbsent(series, unused -> new HashMap<>()).put(category, value);
    }
    return this;
  }

  @Override
  public boolean isEmpty() {
    return bars.isEmpty();
  }

  @Override
  CategoryChart plot() {
    var plot = new CategoryChart(WIDTH, HEIGHT);
    var style = plot.getStyler();
    style.setAvailableSpaceFill(0.8);
    style.setPlotGridVerticalLinesVisible(false).setYAxisMin(0.0);
    if (bars.size() <= MOST_SERIES_IN_A_LINE) {
      style.setLegendPosition(LegendPosition.OutsideS).setLegendLayout(LegendLayout.Horizontal);
    }
    int longest = categories.stream().mapToInt(String::length).max().orElse(0);
    if (longest * categories.size() > LEVEL_LABEL_CHARACTERS) {
      style.setXAxisLabelRotation(30);
    }
    bars.forEach(
        (series, values) ->
            plot.addSeries(
                Table.printable(series),
                categories.stream().map(Table::printable).toList(),
                categories.stream().map(category -> values.getOrDefault(category, 0.0)).toList()));
    return plot;
  }
}
