package io.cuckooclock.benchmarks.costs;

import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Serves the same requests under each goal, in alternating turns. */
@Command(
    name = "costs",
    description = "Compares optimize = hits and time in a Hibernate and Spring application.")
public final class CostsCommand implements Callable<Integer> {
  private static final int TURNS = 3;
  private static final int REQUESTS = 500;

  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Logger.getLogger("").setLevel(Level.SEVERE);
    var table =
        new Table("Turn", "Optimize", "Seconds", "Row (us)", "Learned", "Method (us)", "Learned");
    try (var hits = new Application("hits");
        var time = new Application("time")) {
      for (int turn = 1; turn <= TURNS; turn++) {
        add(table, turn, "hits", hits.serve(REQUESTS));
        add(table, turn, "time", time.serve(REQUESTS));
      }
    }
    output.write("costs", table);
    return 0;
  }

  private static void add(Table table, int turn, String goal, Application.Result result) {
    table.add(
        turn,
        goal,
        result.seconds(),
        result.rowMicros(),
        result.learnedRowMicros(),
        result.reportMicros(),
        result.learnedReportMicros());
  }
}
