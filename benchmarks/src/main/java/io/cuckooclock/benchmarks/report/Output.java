package io.cuckooclock.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where a subcommand's tables and charts go; a picocli mixin. */
public final class Output {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where tables and charts go (default: ${DEFAULT-VALUE}).")
  private Path directory = Path.of("target", "benchmarks");

  @Option(names = "--png", description = "Write each chart as PNG too.")
  private boolean png;

  /** Returns the path of a file in the output directory, which then exists. */
  public Path file(String name) throws IOException {
    return Files.createDirectories(directory).resolve(name);
  }

  /** Prints the table, and writes NAME.md and NAME.csv. */
  public void write(String name, Table table) throws IOException {
    System.out.println(table.toText());
    Files.writeString(file(name + ".md"), table.toMarkdown());
    Files.writeString(file(name + ".csv"), table.toCsv());
  }

  /** Writes NAME.svg, unless the chart is empty. */
  public void write(String name, Chart chart) throws IOException {
    if (chart.isEmpty()) {
      return;
    }
    Path svg = file(name + ".svg");
    chart.write(svg);
    if (png) {
      chart.write(file(name + ".png"));
    }
    System.out.println("Chart: " + svg + "\n");
  }
}
