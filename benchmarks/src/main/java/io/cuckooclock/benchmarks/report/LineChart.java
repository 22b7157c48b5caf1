package io.cuckooclock.benchmarks.report;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A line for each series, through its points in the order of x. */
public final class LineChart extends Chart {
  private final Map<String, SortedMap<Double, Double>> lines = new LinkedHashMap<>();
  private final Set<String> dashed = new HashSet<>();
  private boolean logX;
  private boolean logY;
  private boolean markers = true;

  public LineChart(String title, String xTitle, String yTitle) {
    super(title, xTitle, yTitle);
  }

  /** Adds a point, unless y is NaN. */
  public LineChart add(String series, double x, double y) {
    if (Double.isFinite(y)) {
      lines.computeIfAbsent(series, unused -> new TreeMap<>()).put(x, y);
    }
    return this;
  }

  /** Draws the series as a limit rather than as a contestant. */
  public LineChart dashed(String series) {
    dashed.add(series);
    return this;
  }

  /** For lines of many points. */
  public LineChart withoutMarkers() {
    markers = false;
    return this;
  }

  public LineChart logX() {
    logX = true;
    return this;
  }

  /** Makes y logarithmic, unless a point is not positive. */
  public LineChart logY() {
    logY = true;
    return this;
  }

  @Override
  public boolean isEmpty() {
    return lines.isEmpty();
  }

  @Override
  XYChart plot() {
    var plot = new XYChart(WIDTH, HEIGHT);
    boolean positive =
        lines.values().stream().flatMap(line -> line.values().stream()).allMatch(y -> y > 0);
    plot.getStyler().setXAxisLogarithmic(logX).setYAxisLogarithmic(logY && positive);
    if (!logX) {
      plot.getStyler().setxAxisTickLabelsFormattingFunction(Chart::tickLabel);
    }
    lines.forEach(
        (name, points) -> {
          XYSeries line =
              plot.addSeries(
                  Table.printable(name),
                  List.copyOf(points.keySet()),
                  List.copyOf(points.values()));
          line.setLineStyle(dashed.contains(name) ? SeriesLines.DASH_DASH : SeriesLines.SOLID);
          if ((!markers || dashed.contains(name)) && points.size() > 1) {
            line.setMarker(SeriesMarkers.NONE);
          }
        });
    return plot;
  }
}
