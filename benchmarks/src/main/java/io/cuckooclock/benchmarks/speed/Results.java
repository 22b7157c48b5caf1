package io.cuckooclock.benchmarks.speed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** The latest figures of every row and contender, one for each fork, kept in a CSV file. */
final class Results {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT
          .builder()
          .setHeader("run", "section", "row", "threads", "contender", "metric", "value")
          .setRecordSeparator('\n')
          .get();

  /**
   * One fork's figure.
   *
   * @param run when the command that measured it started
   */
  record Sample(
      String run,
      Section section,
      String row,
      int threads,
      Contender contender,
      Metric metric,
      double value) {
    boolean isOf(Section section, String row, int threads) {
      return this.section == section && this.row.equals(row) && this.threads == threads;
    }
  }

  private final Path file;
  private final List<Sample> samples = new ArrayList<>();

  /** Reads the file, if it exists. */
  Results(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      var format = FORMAT.builder().setSkipHeaderRecord(true).get();
      try (var records = format.parse(Files.newBufferedReader(file))) {
        records.forEach(record -> samples.add(parse(record)));
      } catch (IllegalArgumentException | UncheckedIOException e) {
        throw new IllegalArgumentException(
            "%s: line %d is no result (%s); mend it or delete the file"
                .formatted(file, samples.size() + 2, e.getMessage()),
            e);
      }
    }
  }

  /** Saves the samples in place of all earlier ones of the same rows and contenders. */
  void replace(List<Sample> fresh) throws IOException {
    for (Sample sample : fresh) {
      samples.removeIf(
          old ->
              old.isOf(sample.section, sample.row, sample.threads)
                  && old.contender == sample.contender);
    }
    samples.addAll(fresh);
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    try (var printer = FORMAT.print(Files.newBufferedWriter(draft))) {
      for (Sample s : samples) {
        printer.printRecord(s.run, s.section, s.row, s.threads, s.contender, s.metric, s.value);
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  List<Sample> of(Section section, Row row) {
    return samples.stream()
        .filter(sample -> sample.isOf(section, row.title(), row.threads()))
        .toList();
  }

  /** Returns each fork's figure, the smallest first. */
  double[] forks(Section section, Row row, Contender contender, Metric metric) {
    return of(section, row).stream()
        .filter(sample -> sample.contender == contender && sample.metric == metric)
        .mapToDouble(Sample::value)
        .sorted()
        .toArray();
  }

  /** Returns the median of the forks, or NaN if there is none. */
  double median(Section section, Row row, Contender contender, Metric metric) {
    double[] forks = forks(section, row, contender, metric);
    return forks.length == 0
        ? Double.NaN
        : (forks[(forks.length - 1) / 2] + forks[forks.length / 2]) / 2;
  }

  /** Returns whether one and the same run measured every contender of the row. */
  boolean isFromOneRun(Section section, Row row) {
    List<Sample> found = of(section, row);
    return found.stream().map(Sample::run).distinct().count() == 1
        && found.stream().map(Sample::contender).toList().containsAll(row.contenders());
  }

  private static Sample parse(CSVRecord record) {
    return new Sample(
        record.get("run"),
        Section.valueOf(record.get("section")),
        record.get("row"),
        Integer.parseInt(record.get("threads")),
        Contender.valueOf(record.get("contender")),
        Metric.valueOf(record.get("metric")),
        Double.parseDouble(record.get("value")));
  }
}
