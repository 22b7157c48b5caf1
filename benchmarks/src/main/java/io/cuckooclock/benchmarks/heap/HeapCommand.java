package io.cuckooclock.benchmarks.heap;

import io.cuckooclock.benchmarks.jvm.Fork;
import io.cuckooclock.benchmarks.jvm.LiveHeap;
import io.cuckooclock.benchmarks.providers.Provider;
import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The subcommand {@code heap}. It fails if CuckooClock misses a bound. */
@Command(name = "heap", description = "Compares the live heap of full caches with their budget.")
public final class HeapCommand implements Callable<Integer> {
  private static final double CEILING = 1.05;
  private static final int USUAL_MEGABYTES = 32;
  private static final int MOST_MEGABYTES = 1024;

  @Option(names = "--megabytes", description = "The budget (default: ${DEFAULT-VALUE}).")
  private int megabytes = USUAL_MEGABYTES;

  @Option(names = "--shapes", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Shape> shapes = List.of(Shape.values());

  @Option(names = "--no-ehcache", description = "Measure only CuckooClock, which is much quicker.")
  private boolean noEhcache;

  @Option(names = "--docs", description = "Put the table into docs/memory.md.")
  private boolean docs;

  @Mixin private Output output = new Output();

  /** The live heap divided by the budget. */
  private record Held(double last, double highest) {}

  private record Column(Provider provider, boolean byValue, List<Held> held) {
    String title() {
      return provider.title() + (byValue ? " by value" : " by reference");
    }
  }

  @Override
  public Integer call() throws IOException {
    validate();
    List<Column> columns = new ArrayList<>();
    for (Provider provider : List.of(Provider.CUCKOOCLOCK, Provider.EHCACHE)) {
      if (provider == Provider.CUCKOOCLOCK || !noEhcache) {
        columns.add(measure(provider, true));
        columns.add(measure(provider, false));
      }
    }
    Table table = tabulate(columns);
    output.write("heap", table);
    if (docs) {
      Docs.fill(Docs.file("memory.md"), "heap", table.toMarkdown());
    }
    List<String> misses = misses(columns);
    misses.forEach(System.err::println);
    return misses.isEmpty() ? 0 : 1;
  }

  private void validate() {
    if (megabytes < 1 || megabytes > MOST_MEGABYTES) {
      throw new IllegalArgumentException("--megabytes must be from 1 to " + MOST_MEGABYTES);
    }
    boolean usual = megabytes == USUAL_MEGABYTES && shapes.equals(List.of(Shape.values()));
    if (docs && (noEhcache || !usual)) {
      throw new IllegalArgumentException(
          "--docs takes the whole table; leave the other options out");
    }
  }

  private Column measure(Provider provider, boolean byValue) {
    List<Object> args = new ArrayList<>(List.of(provider, byValue, (long) megabytes << 20));
    args.addAll(shapes);
    List<Held> held =
        Fork.start(Overfill.class, LiveHeap.JVM_OPTIONS, args.toArray())
            .answers(shapes.size(), 2)
            .stream()
            .map(figures -> new Held(figures[0], figures[1]))
            .toList();
    return new Column(provider, byValue, held);
  }

  private Table tabulate(List<Column> columns) {
    List<String> header = new ArrayList<>(List.of("Values"));
    columns.forEach(column -> header.add(column.title()));
    Table table = new Table(header);
    for (int i = 0; i < shapes.size(); i++) {
      List<String> row = new ArrayList<>(List.of(shapes.get(i).title));
      for (Column column : columns) {
        row.add(Table.fixed(column.held().get(i).last(), 3));
      }
      table.addRow(row);
    }
    return table;
  }

  private List<String> misses(List<Column> columns) {
    List<String> misses = new ArrayList<>();
    for (Column column : columns) {
      for (int i = 0; column.provider() == Provider.CUCKOOCLOCK && i < shapes.size(); i++) {
        Shape shape = shapes.get(i);
        Held held = column.held().get(i);
        if (held.highest() > CEILING || held.last() < shape.floor()) {
          misses.add(
              "%s, %s: %s is outside %s to %s"
                  .formatted(shape.title, column.title(), held, shape.floor(), CEILING));
        }
      }
    }
    return misses;
  }
}
