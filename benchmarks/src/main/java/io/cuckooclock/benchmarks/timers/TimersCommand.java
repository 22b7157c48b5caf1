package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.LineChart;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The subcommand {@code timers}. */
@Command(name = "timers", description = "Times the timing wheel beside other ways to keep timers.")
public final class TimersCommand implements Callable<Integer> {
  private static final int FEWEST_TIMERS = 100;
  private static final int MOST_TIMERS = 10_000_000;
  private static final int SUMMARY_TIMERS = 1_000_000;
  private static final List<Integer> USUAL_SIZES =
      List.of(1000, 10_000, 100_000, SUMMARY_TIMERS, MOST_TIMERS);

  @Option(names = "--designs", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<TimerDesign> designs = List.of(TimerDesign.values());

  @Option(names = "--workloads", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(names = "--sizes", split = ",", description = "Timers (default: ${DEFAULT-VALUE}).")
  private List<Integer> sizes = USUAL_SIZES;

  @Option(
      names = "--rounds",
      description = "JVMs for each design at a million timers (default: ${DEFAULT-VALUE}).")
  private int rounds = 3;

  @Option(names = "--docs", description = "Put the figures into docs/design-choices.md.")
  private boolean docs;

  @Mixin private Output output = new Output();

  @Override
  public Integer call() throws IOException {
    sizes = sizes.stream().distinct().sorted().toList();
    if (sizes.isEmpty() || sizes.stream().anyMatch(n -> n < FEWEST_TIMERS || n > MOST_TIMERS)) {
      throw new IllegalArgumentException(
          "--sizes takes numbers from " + FEWEST_TIMERS + " to " + MOST_TIMERS + ", not " + sizes);
    }
    if (rounds < 1) {
      throw new IllegalArgumentException("--rounds must be at least 1, but is " + rounds);
    }
    if (docs && !(sizes.equals(USUAL_SIZES) && designs.equals(List.of(TimerDesign.values())))) {
      throw new IllegalArgumentException(
          "--docs takes only whole tables; leave out --sizes and --designs");
    }
    for (Workload workload : workloads) {
      Map<TimerDesign, List<Costs>> results = measure(workload);
      String name = "timers-" + workload.name().toLowerCase(Locale.ROOT);
      System.out.println(workload.title);
      output.write(name, details(results));
      output.write(name, chart(workload, results));
      if (docs) {
        Docs.fillOrAppend(
            Docs.file("design-choices.md"), name, summary(workload, results).toMarkdown());
      }
    }
    return 0;
  }

  /** Further rounds take the designs in turn, so that a slow spell of the machine wrongs none. */
  private Map<TimerDesign, List<Costs>> measure(Workload workload) {
    Map<TimerDesign, List<Costs>> results = new EnumMap<>(TimerDesign.class);
    for (TimerDesign design : designs) {
      results.put(design, new ArrayList<>(TimerTrial.fork(design, workload, sizes)));
    }
    int summary = sizes.indexOf(SUMMARY_TIMERS);
    for (int round = 1; round < rounds && summary >= 0; round++) {
      results.forEach(
          (design, costs) -> {
            double best = costs.get(summary).whole();
            if (!Double.isNaN(best)) {
              Costs again = TimerTrial.fork(design, workload, List.of(SUMMARY_TIMERS)).get(0);
              costs.set(summary, again.whole() < best ? again : costs.get(summary));
            }
          });
    }
    return results;
  }

  private Table details(Map<TimerDesign, List<Costs>> results) {
    var table = new Table(withPartNames(List.of("Design", "Timers", "Whole ns")));
    results.forEach(
        (design, costs) -> {
          for (int i = 0; i < sizes.size(); i++) {
            Costs at = costs.get(i);
            table.addRow(withParts(List.of(design.title, sizes.get(i), at.whole()), at));
          }
        });
    return table;
  }

  /** The whole cost at every size, and its parts at one. */
  private Table summary(Workload workload, Map<TimerDesign, List<Costs>> results) {
    List<String> header = new ArrayList<>(List.of(workload.title));
    sizes.forEach(size -> header.add(Table.round(size)));
    var table = new Table(withPartNames(header));
    results.forEach(
        (design, costs) -> {
          List<Object> row = new ArrayList<>(List.of(design.title));
          costs.forEach(at -> row.add(at.whole()));
          table.addRow(withParts(row, costs.get(sizes.indexOf(SUMMARY_TIMERS))));
        });
    return table;
  }

  private LineChart chart(Workload workload, Map<TimerDesign, List<Costs>> results) {
    var chart = new LineChart(workload.title, "Timers", "Start, stop and ticks, ns a timer");
    results.forEach(
        (design, costs) -> {
          for (int i = 0; i < sizes.size(); i++) {
            chart.add(design.title, sizes.get(i), costs.get(i).whole());
          }
        });
    return chart.logX().logY();
  }

  private static List<String> withPartNames(List<String> first) {
    List<String> header = new ArrayList<>(first);
    header.addAll(List.of("Start ns", "Stop ns", "Tick ns", "Worst tick µs", "Bytes"));
    return header;
  }

  private static List<Object> withParts(List<Object> first, Costs costs) {
    List<Object> row = new ArrayList<>(first);
    row.addAll(
        List.of(costs.start(), costs.stop(), costs.tick(), costs.worstTick() / 1e3, costs.bytes()));
    return row;
  }
}
