package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures the chosen throughput rows of the {@link Plan} in {@link Pair}s of JVMs. */
@Command(
    name = "paired",
    description = "Times CuckooClock in turns with a peer or another build, for a steady ratio.",
    sortOptions = false)
public final class PairedCommand implements Callable<Integer> {
  private static final int USUAL_PAIRS = 3;

  @Mixin private final Selection selection = new Selection();

  @Option(
      names = "--jar",
      paramLabel = "FILE",
      description = "Compare with this build of CuckooClock instead of the peers.")
  private @Nullable Path jar;

  @Mixin private final Effort effort = new Effort();
  @Mixin private final Output output = new Output();

  @Option(names = "--docs", description = "Put a table for each section into docs/performance.md.")
  private boolean updateDocs;

  private final Plan plan = new Plan(effort);

  @Override
  public Integer call() throws IOException {
    validate();
    List<Match> matches = matches();
    // A row's pairs lie apart in time, so that their spread shows what a second run would.
    for (int round = 0; round < effort.forks(USUAL_PAIRS); round++) {
      matches.forEach(this::measure);
    }
    System.out.println("Millions of operations a second, and CuckooClock's ratio to the other:");
    output.write("paired", Match.inFull(matches));
    if (updateDocs) {
      publish(matches);
    }
    return ExitCode.OK;
  }

  private void validate() {
    effort.validate();
    selection.validate(plan);
    if (!effort.profilers.isEmpty()) {
      throw new IllegalArgumentException("--profiler works with speed, not with paired");
    }
    if (updateDocs) {
      effort.requireFull();
    }
    if (jar != null && updateDocs) {
      throw new IllegalArgumentException(
          "The manual compares with peers; give either --jar or --docs");
    }
    if (jar != null && selection.namesContenders()) {
      throw new IllegalArgumentException("Give either --jar or --providers");
    }
  }

  private List<Match> matches() throws IOException {
    var matches = new ArrayList<Match>();
    for (Section section : selection.sections()) {
      for (Row row : selection.rows(plan, section)) {
        if (row.trial() instanceof JmhTrial trial) {
          for (Side other : others(row)) {
            matches.add(new Match(section, row, trial, other, new ArrayList<>()));
          }
        }
      }
    }
    if (matches.isEmpty()) {
      throw new IllegalArgumentException(
          "Nothing to pair; choose rows of throughput, as in main, and a peer or a --jar");
    }
    return matches;
  }

  private List<Side> others(Row row) throws IOException {
    if (jar != null) {
      return List.of(Side.of(jar));
    }
    return selection.contenders(row).stream()
        .filter(contender -> contender != Contender.CUCKOOCLOCK)
        .map(Side::of)
        .toList();
  }

  private void measure(Match match) {
    Row row = match.row();
    Pair pair = Pair.measure(match.trial(), row.threads(), match.other(), effort);
    match.pairs().add(pair);
    System.err.printf(
        "%s: %s, threads %d: %s times %s%n",
        match.section().word(),
        row.title(),
        row.threads(),
        Table.round(pair.ratio()),
        match.other().title());
  }

  private static void publish(List<Match> matches) throws IOException {
    Path page = Docs.file("performance.md");
    for (Section section : matches.stream().map(Match::section).distinct().toList()) {
      Table table =
          Match.inBrief(matches.stream().filter(match -> match.section() == section).toList());
      Docs.fillOrAppend(page, "paired-" + section.word(), table.toMarkdown());
    }
    Docs.fill(page, "machine", Machine.describe());
  }
}
