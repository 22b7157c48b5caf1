package io.cuckooclock.benchmarks.speed;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import io.cuckooclock.benchmarks.speed.Results.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Measures the chosen rows, saves each as it ends, and reports the latest figures of their
 * sections.
 */
@Command(
    name = "speed",
    description = "Times CuckooClock beside Caffeine, cache2k and Ehcache.",
    sortOptions = false)
public final class SpeedCommand implements Callable<Integer> {
  @Mixin private final Selection selection = new Selection();
  @Mixin private final Effort effort = new Effort();
  @Mixin private final Output output = new Output();

  @Option(
      names = "--report",
      description = "Measure nothing; rebuild tables and charts from the saved figures.")
  private boolean reportOnly;

  @Option(names = "--docs", description = "Put the tables and charts into docs/performance.md.")
  private boolean updateDocs;

  private final Plan plan = new Plan(effort);
  private final String run = Instant.now().toString();
  private boolean failed;

  @Override
  public Integer call() throws IOException {
    effort.validate();
    selection.validate(plan);
    if (updateDocs) {
      effort.requireFull();
    }
    String prefix = effort.isFull() ? "speed" : "rough";
    Path saved = output.file(prefix + "-results.csv");
    var results = new Results(saved);
    var sections =
        selection.sections().stream()
            .filter(section -> !selection.rows(plan, section).isEmpty())
            .toList();
    boolean reported = false;
    for (Section section : sections) {
      if (!reportOnly) {
        measure(section, results);
      }
      var report = new Report(section, plan, results);
      if (!report.isEmpty()) {
        reported = true;
        report.write(output, prefix);
        if (updateDocs) {
          publish(section, report, results);
        }
      }
    }
    if (reportOnly && !reported) {
      throw new IllegalArgumentException(
          saved + " has no figures for this; run without --report first");
    }
    return failed ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  /** Rows and contenders take turns, so that a slow spell of the machine hits them alike. */
  private void measure(Section section, Results results) throws IOException {
    List<Row> rows = selection.rows(plan, section);
    Map<Row, List<Sample>> samples = new HashMap<>();
    for (int fork = 0; fork < effort.forks(section.forks()); fork++) {
      for (Row row : rows) {
        List<Sample> ofRow = samples.computeIfAbsent(row, unused -> new ArrayList<>());
        boolean all = fork == 0 || effort.forks != null;
        measure(section, row, all ? selection.contenders(row) : finalists(row, ofRow), ofRow);
        results.replace(ofRow);
      }
    }
  }

  /** Adds the figures of one fork of each contender. */
  private void measure(Section section, Row row, List<Contender> contenders, List<Sample> samples)
      throws IOException {
    var progress = new ArrayList<String>();
    for (Contender contender : contenders) {
      try {
        var figures = new TreeMap<>(row.trial().run(contender, row.threads(), effort));
        figures.forEach(
            (metric, value) ->
                samples.add(
                    new Sample(
                        run, section, row.title(), row.threads(), contender, metric, value)));
        progress.add(contender.title() + " " + Table.round(figures.firstEntry().getValue()));
      } catch (RunnerException | IllegalStateException e) {
        // One provider's failure does not cost the rest of a long run.
        failed = true;
        progress.add(contender.title() + " FAILED");
        e.printStackTrace();
      }
    }
    System.err.printf(
        "%s: %s, threads %d: %s%n",
        section.word(), row.title(), row.threads(), String.join(", ", progress));
  }

  /**
   * The forks after the first go to the figures that the ratio rests on: ours and the best peer's.
   */
  private List<Contender> finalists(Row row, List<Sample> samples) {
    Map<Contender, Double> peers =
        samples.stream()
            .filter(
                sample ->
                    sample.metric() == Metric.THROUGHPUT
                        && Contender.PEERS.contains(sample.contender()))
            .collect(groupingBy(Sample::contender, averagingDouble(Sample::value)));
    if (peers.isEmpty()) {
      return selection.contenders(row);
    }
    Contender best = Collections.max(peers.entrySet(), Map.Entry.comparingByValue()).getKey();
    return selection.contenders(row).stream()
        .filter(contender -> contender == Contender.CUCKOOCLOCK || contender == best)
        .toList();
  }

  private void publish(Section section, Report report, Results results) throws IOException {
    for (Row row : plan.rows(section)) {
      boolean shown = section.usuallyRuns(row.threads()) || !results.of(section, row).isEmpty();
      if (shown && !results.isFromOneRun(section, row)) {
        failed = true;
        System.err.printf(
            "The page keeps its old figures for %1$s, as one run must measure all providers of a"
                + " row. Run: benchmarks/run speed %1$s -w %2$s -t %3$d --docs%n",
            section.word(), row.workload(), row.threads());
        return;
      }
    }
    Path page = Docs.file("performance.md");
    report.publish(page);
    Docs.fill(page, "machine", Machine.describe());
  }
}
