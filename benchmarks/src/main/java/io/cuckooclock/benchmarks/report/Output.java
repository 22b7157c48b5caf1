package io.cuckooclock.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where a subcommand's tables and charts go; a picocli mixin. */
public final class Output {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      defaultValue = "target/benchmarks",
      converter = WritableDirectory.class,
      description = "Where tables and charts go (default: ${DEFAULT-VALUE}).")
  private Path directory;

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

  /** An unusable directory is better found before a long measurement than after it. */
  static final class WritableDirectory implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
      Path existing = Path.of(text).toAbsolutePath();
      while (!Files.exists(existing) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
        throw new TypeConversionException(existing + " is not a directory that can be written to");
      }
      return Path.of(text);
    }
  }
}
