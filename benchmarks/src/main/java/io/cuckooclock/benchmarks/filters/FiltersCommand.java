package io.cuckooclock.benchmarks.filters;

import io.cuckooclock.benchmarks.replay.Trace;
import io.cuckooclock.benchmarks.replay.Workload;
import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.LineChart;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommand {@code filters}. */
@Command(name = "filters", description = "Measures the cuckoo filter beside other filters.")
public final class FiltersCommand implements Callable<Integer> {
  private static final int FEWEST_KEYS = 1000;
  private static final int USUAL_KEYS = 1_000_000;
  private static final int MOST_KEYS = 20_000_000;
  private static final List<String> BUILT_IN =
      Stream.of(Workload.values()).map(Workload::toString).toList();
  private static final List<Double> CHART_RATES = List.of(0.01, FilterDesign.OUR_RATE, 0.0002);

  enum Part {
    COSTS,
    GATE
  }

  @Parameters(
      paramLabel = "TRACE",
      description = "Files or workloads, as for replay (default: ${DEFAULT-VALUE}).")
  private List<String> sources = BUILT_IN;

  @Option(names = "--parts", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--designs", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<FilterDesign> designs = List.of(FilterDesign.values());

  @Option(names = "--keys", description = "For the costs (default: ${DEFAULT-VALUE}).")
  private int keys = USUAL_KEYS;

  @Option(names = "--docs", description = "Put the figures into docs/design-choices.md.")
  private boolean docs;

  @Mixin private Output output = new Output();

  @Override
  public Integer call() throws IOException {
    validate();
    List<Trace> traces = new ArrayList<>();
    for (String source : sources) {
      traces.add(Trace.load(source));
    }
    if (parts.contains(Part.COSTS)) {
      publish("filters-costs", costs());
      output.write("filters-space", spaceChart());
    }
    if (parts.contains(Part.GATE)) {
      var gates = new GateComparison(traces, designs);
      publish("filters-gate", gates.means);
      output.write("filters-gate", gates.chart);
      Files.writeString(output.file("filters-gate-details.csv"), gates.details.toCsv());
    }
    return 0;
  }

  private void validate() {
    if (keys < FEWEST_KEYS || keys > MOST_KEYS) {
      throw new IllegalArgumentException(
          "--keys takes a number from " + FEWEST_KEYS + " to " + MOST_KEYS + ", not " + keys);
    }
    if (docs && (keys != USUAL_KEYS || !designs.equals(List.of(FilterDesign.values())))) {
      throw new IllegalArgumentException(
          "--docs takes whole tables; leave out --keys and --designs");
    }
    if (docs && parts.contains(Part.GATE) && sources.equals(BUILT_IN)) {
      throw new IllegalArgumentException(
          "--docs needs the traces that docs/eviction.md lists; name them, or give --parts costs");
    }
  }

  private Table costs() {
    List<String> header =
        new ArrayList<>(List.of("Design", "False positives %", "Bits a key", "Highest load %"));
    header.addAll(FilterTrial.COLUMNS);
    var table = new Table(header);
    for (FilterDesign design : designs) {
      Space space = Space.measure(design, keys, FilterDesign.OUR_RATE);
      List<Object> row = new ArrayList<>(List.of(design.title));
      row.add(100 * space.falsePositives());
      row.add(space.bitsPerKey());
      row.add(100 * Space.highestLoad(design, keys));
      row.addAll(FilterTrial.fork(design, keys));
      table.addRow(row);
    }
    return table;
  }

  private LineChart spaceChart() {
    var chart = new LineChart("The price of accuracy", "False positives, %", "Bits a key").logX();
    for (FilterDesign design : designs) {
      for (double rate : CHART_RATES) {
        Space space = Space.measure(design, keys, rate);
        if (space.falsePositives() > 0) {
          chart.add(design.title, 100 * space.falsePositives(), space.bitsPerKey());
        }
      }
    }
    return chart;
  }

  private void publish(String name, Table table) throws IOException {
    output.write(name, table);
    if (docs) {
      Docs.fillOrAppend(Docs.file("design-choices.md"), name, table.toMarkdown());
    }
  }
}
