package io.cuckooclock.benchmarks.cluster;

import io.cuckooclock.benchmarks.cluster.Board.Figure;
import io.cuckooclock.benchmarks.report.LineChart;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A {@link FailureRun} in each mode, side by side, and what its two survivors saw. */
final class Failures {
  private final Map<String, Board> byMode = new LinkedHashMap<>();

  Failures(Output output) throws IOException {
    var strict = start("2s", output.file("cluster-failures-default.log"));
    var lenient = start("60s", output.file("cluster-failures-60s.log"));
    byMode.put("default", strict.join());
    byMode.put("60s", lenient.join());
  }

  LineChart chart() {
    var chart =
        new LineChart(
                "A survivor's hit rate, by max-staleness-in-failure",
                "Seconds: clear at 5, pause at 15, SIGTERM at 25, kill -9 at 45, crash loop from 70"
                    + " to 98, no server from 120 to 180",
                "Hits, %")
            .withoutMarkers();
    byMode.forEach(
        (mode, board) -> {
          for (int second = 0; second < Trouble.END; second++) {
            chart.add(mode, second, hitRate(board, second));
          }
        });
    return chart;
  }

  Table table() {
    var table =
        new Table(
            "Failure",
            "Mode",
            "Worst second's hits, %",
            "Seconds below 90%",
            "Fewest entries, %",
            "Stalest hit, s",
            "Of a survivor's change, s");
    for (Trouble trouble : Trouble.values()) {
      byMode.forEach(
          (mode, board) ->
              table.add(
                  trouble.title,
                  mode,
                  Table.fixed(
                      seconds(trouble).mapToDouble(at -> hitRate(board, at)).min().orElseThrow(),
                      1),
                  seconds(trouble).filter(at -> hitRate(board, at) < 90).count(),
                  Table.fixed(
                      100 - 100.0 * most(board, trouble, Figure.MISSING_ENTRIES) / Board.KEYS, 1),
                  Table.fixed(most(board, trouble, Figure.STALEST_MILLIS) / 1e3, 2),
                  Table.fixed(most(board, trouble, Figure.STALEST_HEALTHY_MILLIS) / 1e3, 2)));
    }
    return table;
  }

  private static CompletableFuture<Board> start(String failureBound, Path log) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return FailureRun.run(failureBound, log);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        task -> new Thread(task).start());
  }

  /** Of the survivor that fared worse. One that read nothing counts as having missed. */
  private static double hitRate(Board board, int second) {
    return survivors()
        .mapToDouble(
            node ->
                100.0
                    * board.figure(second, node, Figure.HITS)
                    / Math.max(1, board.figure(second, node, Figure.READS)))
        .min()
        .orElseThrow();
  }

  private static long most(Board board, Trouble trouble, Figure figure) {
    return seconds(trouble)
        .boxed()
        .flatMapToLong(second -> survivors().mapToLong(node -> board.figure(second, node, figure)))
        .max()
        .orElseThrow();
  }

  private static IntStream seconds(Trouble trouble) {
    return IntStream.range(trouble.start, trouble.end());
  }

  private static IntStream survivors() {
    return IntStream.range(0, HotReader.TROUBLED);
  }
}
