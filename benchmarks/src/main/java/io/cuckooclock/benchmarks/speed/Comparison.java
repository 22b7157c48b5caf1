package io.cuckooclock.benchmarks.speed;

import static io.cuckooclock.benchmarks.speed.Contender.CUCKOOCLOCK;
import static io.cuckooclock.benchmarks.speed.Metric.THROUGHPUT;

import io.cuckooclock.benchmarks.report.BarChart;
import io.cuckooclock.benchmarks.report.Chart;
import io.cuckooclock.benchmarks.report.Table;
import io.cuckooclock.benchmarks.speed.Results.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The measured rows of one section, as tables and charts with the contenders side by side. */
final class Comparison {
  private final Section section;
  private final Results results;
  private final List<Row> rows;
  private final List<Contender> contenders;

  Comparison(Section section, List<Row> planned, Results results) {
    this.section = section;
    this.results = results;
    rows = planned.stream().filter(row -> !results.of(section, row).isEmpty()).toList();
    contenders = samples().stream().map(Sample::contender).distinct().sorted().toList();
  }

  List<Row> rows() {
    return rows;
  }

  double figure(Row row, Contender contender, Metric metric) {
    return results.median(section, row, contender, metric);
  }

  double ourThroughput(Row row) {
    return figure(row, CUCKOOCLOCK, THROUGHPUT);
  }

  /** Returns a table with a cell for each row and contender. */
  Table table(BiFunction<Row, Contender, Object> cell) {
    var table = new Table(header("Workload", "Threads"));
    rows.forEach(row -> table.addRow(line(row, cell)));
    return table;
  }

  /** Returns the throughputs, and ours as a multiple of the fastest peer's. */
  Table throughputs() {
    List<String> header = header("Workload", "Threads");
    header.add("Times the fastest peer");
    var table = new Table(header);
    for (Row row : rows) {
      List<Object> line = line(row, (unused, contender) -> figure(row, contender, THROUGHPUT));
      line.add(ourThroughput(row) / fastest(row, Contender.PEERS));
      table.addRow(line);
    }
    return table;
  }

  /** Returns the slowest and the fastest fork, which show how far a median can be trusted. */
  Table spreads() {
    return table(
        (row, contender) -> {
          double[] forks = results.forks(section, row, contender, THROUGHPUT);
          return forks.length < 2
              ? Double.NaN
              : Table.round(forks[0]) + " to " + Table.round(forks[forks.length - 1]);
        });
  }

  /** Returns a line for each row and each metric that it has. */
  Table everyMetric() {
    var table = new Table(header("Case", "Figure"));
    List<Metric> metrics = samples().stream().map(Sample::metric).distinct().sorted().toList();
    for (Row row : rows) {
      for (Metric metric : metrics) {
        var line = new ArrayList<Object>(List.of(row.title(), metric.title()));
        contenders.forEach(contender -> line.add(figure(row, contender, metric)));
        table.addRow(line);
      }
    }
    return table;
  }

  Chart bars(Metric metric) {
    var chart = new BarChart(section.title(), metric.title());
    for (Row row : rows) {
      contenders.forEach(
          contender -> chart.add(contender.title(), row.title(), figure(row, contender, metric)));
    }
    return chart;
  }

  /** Scales each row to its winner, as the rows lie orders of magnitude apart. */
  Chart relativeThroughputs(int threads) {
    var chart =
        new BarChart(
            section.title() + ", " + threads + (threads == 1 ? " thread" : " threads"),
            "Throughput, % of the fastest provider");
    for (Row row : rows) {
      for (Contender provider : Contender.PROVIDERS) {
        if (row.threads() == threads) {
          double share = figure(row, provider, THROUGHPUT) / fastest(row, Contender.PROVIDERS);
          chart.add(provider.title(), row.title(), 100 * share);
        }
      }
    }
    return chart;
  }

  private double fastest(Row row, List<Contender> among) {
    return among.stream()
        .mapToDouble(contender -> figure(row, contender, THROUGHPUT))
        .filter(Double::isFinite)
        .max()
        .orElse(Double.NaN);
  }

  private List<Sample> samples() {
    return rows.stream().flatMap(row -> results.of(section, row).stream()).toList();
  }

  private List<String> header(String first, String second) {
    var header = new ArrayList<>(List.of(first, second));
    contenders.forEach(contender -> header.add(contender.title()));
    return header;
  }

  private List<Object> line(Row row, BiFunction<Row, Contender, Object> cell) {
    var line = new ArrayList<Object>(List.of(row.title(), row.threads()));
    contenders.forEach(contender -> line.add(cell.apply(row, contender)));
    return line;
  }
}
