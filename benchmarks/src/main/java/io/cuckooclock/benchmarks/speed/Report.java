package io.cuckooclock.benchmarks.speed;

import static io.cuckooclock.benchmarks.speed.Contender.CUCKOOCLOCK;
import static io.cuckooclock.benchmarks.speed.Contender.MAP;
import static io.cuckooclock.benchmarks.speed.Metric.ALLOCATION;
import static io.cuckooclock.benchmarks.speed.Metric.THROUGHPUT;

import io.cuckooclock.benchmarks.report.Chart;
import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.LineChart;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import io.cuckooclock.benchmarks.speed.jmh.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one section shows: captioned tables and perhaps a chart. */
final class Report {
  private static final int PAPER_CORES = 32;
  private static final List<Integer> PAPER_MISS_PERCENTS = List.of(1, 5, 20, 50);

  private record Part(String suffix, String caption, Table table) {}

  private final Section section;
  private final Comparison comparison;
  private final List<Part> parts = new ArrayList<>();
  private final @Nullable Chart chart;

  Report(Section section, Plan plan, Results results) {
    this.section = section;
    comparison = new Comparison(section, plan.rows(section), results);
    parts.add(
        switch (section) {
          case MAIN, KEYS, BYTES, LIBRARIES, STATISTICS, ACCESS, THREADS, HIBERNATE, SPRING ->
              new Part("", THROUGHPUT.title(), comparison.throughputs());
          case LOCK, VALUES ->
              new Part(
                  "",
                  THROUGHPUT.title(),
                  comparison.table((row, us) -> comparison.ourThroughput(row)));
          case COUNTING -> new Part("", THROUGHPUT.title(), costOfStatistics());
          case SCALING -> new Part("", "Nanoseconds per operation", scaling(plan.sizes()));
          case FOOTPRINT, PAUSES, EXPIRY, STARTUP ->
              new Part("", section.title(), comparison.everyMetric());
        });
    if (section == Section.MAIN) {
      parts.add(new Part("-forks", "The slowest and the fastest fork", comparison.spreads()));
      parts.add(new Part("-allocation", ALLOCATION.title(), comparison.table(this::allocation)));
    } else if (section == Section.LIBRARIES) {
      parts.add(new Part("-allocation", ALLOCATION.title(), comparison.table(this::allocation)));
    } else if (section == Section.LOCK) {
      parts.add(
          new Part(
              "-paper",
              "Worked out for " + PAPER_CORES + " cores, millions of requests a second",
              onPaper()));
    }
    chart =
        switch (section) {
          case MAIN -> comparison.relativeThroughputs(2);
          case BYTES -> comparison.relativeThroughputs(1);
          case FOOTPRINT -> comparison.bars(Metric.FOOTPRINT);
          case PAUSES -> comparison.bars(Metric.WORST_OWN_PUT);
          case SCALING -> scalingChart(plan.sizes());
          default -> null;
        };
  }

  boolean isEmpty() {
    return comparison.rows().isEmpty();
  }

  void write(Output output, String prefix) throws IOException {
    System.out.println("== " + section.title() + " ==\n");
    String name = prefix + "-" + section.word();
    for (Part part : parts) {
      if (!part.caption.equals(section.title())) {
        System.out.println(part.caption + ":");
      }
      output.write(name + part.suffix, part.table);
    }
    if (chart != null) {
      output.write(name, chart);
    }
  }

  /** Puts the section into a page of the manual, and its chart beside the page. */
  void publish(Path page) throws IOException {
    var markdown = new StringBuilder();
    if (chart != null && !chart.isEmpty()) {
      String link = "charts/speed-" + section.word() + ".svg";
      chart.write(page.resolveSibling(link));
      markdown.append("![%s](%s)\n\n".formatted(section.title(), link));
    }
    for (Part part : parts) {
      if (!part.caption.equals(section.title())) {
        markdown.append(part.caption).append(":\n\n");
      }
      markdown.append(part.table.toMarkdown()).append('\n');
    }
    Docs.fillOrAppend(page, section.word(), markdown.toString());
  }

  private String allocation(Row row, Contender contender) {
    return Table.fixed(comparison.figure(row, contender, ALLOCATION), 1);
  }

  private Table costOfStatistics() {
    var table = new Table("Threads", "Without", "With", "Throughput lost, %");
    for (int threads : Plan.USUAL_THREADS) {
      double without = comparison.ourThroughput(Plan.counting(threads, false));
      double with = comparison.ourThroughput(Plan.counting(threads, true));
      table.add(threads, without, with, Table.fixed(100 * (1 - with / without), 0));
    }
    return table;
  }

  private Table scaling(List<Integer> sizes) {
    var header = new ArrayList<>(List.of("Workload", "On"));
    sizes.forEach(size -> header.add(Table.round(size) + " entries"));
    header.add("Largest / smallest");
    var table = new Table(header);
    for (Workload workload : Plan.SCALED) {
      for (Contender contender : List.of(CUCKOOCLOCK, MAP)) {
        List<Double> costs = sizes.stream().map(size -> nanos(workload, size, contender)).toList();
        var line = new ArrayList<Object>(List.of(workload.title(), contender.title()));
        line.addAll(costs);
        line.add(costs.get(costs.size() - 1) / costs.get(0));
        table.addRow(line);
      }
    }
    return table;
  }

  private Chart scalingChart(List<Integer> sizes) {
    var lines = new LineChart(section.title(), "Entries", "Nanoseconds per operation").logX();
    for (Contender contender : List.of(CUCKOOCLOCK, MAP)) {
      for (Workload workload : Plan.SCALED) {
        String series = contender.title() + ": " + workload.title();
        sizes.forEach(size -> lines.add(series, size, nanos(workload, size, contender)));
        if (contender == MAP) {
          lines.dashed(series);
        }
      }
    }
    return lines;
  }

  private double nanos(Workload workload, int entries, Contender contender) {
    return 1_000 / comparison.figure(Plan.scaled(workload, entries), contender, THROUGHPUT);
  }

  /** Amdahl's law, with the whole of each put of a new key taken as serial. */
  private Table onPaper() {
    double gets = comparison.ourThroughput(Plan.ours(Workload.GET, 1));
    double puts = comparison.ourThroughput(Plan.ours(Workload.INSERT, 1));
    double contendedPuts =
        Math.min(
            comparison.ourThroughput(Plan.ours(Workload.INSERT, 2)),
            comparison.ourThroughput(Plan.ours(Workload.INSERT, Plan.MANY_THREADS)));
    var table =
        new Table(
            "Misses, %", "The cores could ask for", "The lock allows", "Cores that fill the lock");
    for (int percent : PAPER_MISS_PERCENTS) {
      double misses = percent / 100.0;
      double perCore = 1 / (1 / gets + misses / puts);
      double allowed = contendedPuts / misses;
      table.add(percent, PAPER_CORES * perCore, allowed, Table.fixed(allowed / perCore, 1));
    }
    return table;
  }
}
