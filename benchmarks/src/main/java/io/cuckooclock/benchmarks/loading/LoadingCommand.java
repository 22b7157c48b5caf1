package io.cuckooclock.benchmarks.loading;

import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.HdrHistogram.ConcurrentHistogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The subcommand {@code loading}. Each caller reads a random key and then rests for a millisecond,
 * so that a latency is the cache's and not the scheduler's. A caller that waits makes no calls
 * meanwhile, so the number of waits says more than the percentiles.
 */
@Command(name = "loading", description = "Times reads of hot keys while a slow source renews them.")
public final class LoadingCommand implements Callable<Integer> {
  private static final int CALLERS = 32;
  private static final int KEYS = 100;
  private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long WAIT_NANOS = SlowSource.LATENCY.toNanos() / 2;
  private static final double NANOS_PER_MICRO = 1000;

  @Option(
      names = "--seconds",
      description = "For each way; past 10, entries expire (default: ${DEFAULT-VALUE}).")
  private int seconds = 12;

  @Option(names = "--ways", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Way> ways = List.of(Way.values());

  @Option(names = "--docs", description = "Put the table into docs/loading.md.")
  private boolean docs;

  @Mixin private Output output = new Output();

  @Override
  public Integer call() throws IOException {
    if (seconds < 1) {
      throw new IllegalArgumentException("--seconds must be at least 1");
    }
    var table =
        new Table(
            "Read by",
            "Calls",
            "Median (µs)",
            "99%",
            "99.9%",
            "99.99%",
            "Longest",
            "Calls that waited",
            "Loads");
    ways.forEach(way -> measure(way, table));
    output.write("loading", table);
    if (docs) {
      Docs.fillOrAppend(Docs.file("loading.md"), "loading", table.toMarkdown());
    }
    return 0;
  }

  private void measure(Way way, Table table) {
    var source = new SlowSource();
    Way.Reads reads = way.open(source);
    var latencies = new ConcurrentHistogram(3);
    try {
      inParallel(KEYS, key -> read(reads, key));
      source.calls.reset();
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
      inParallel(CALLERS, caller -> readUntil(end, new SplittableRandom(caller), reads, latencies));
    } finally {
      reads.close().run();
    }
    List<Object> row = new ArrayList<>(List.of(way.title, latencies.getTotalCount()));
    for (double percentile : new double[] {50, 99, 99.9, 99.99, 100}) {
      row.add((double) latencies.getValueAtPercentile(percentile) / NANOS_PER_MICRO);
    }
    row.add(latencies.getTotalCount() - latencies.getCountBetweenValues(0, WAIT_NANOS));
    row.add(source.calls.sum());
    table.addRow(row);
  }

  private static void readUntil(
      long end, SplittableRandom random, Way.Reads reads, ConcurrentHistogram latencies) {
    for (long start; (start = System.nanoTime()) - end < 0; LockSupport.parkNanos(REST_NANOS)) {
      read(reads, random.nextInt(KEYS));
      latencies.recordValue(System.nanoTime() - start);
    }
  }

  private static void read(Way.Reads reads, int key) {
    if (reads.read().applyAsInt(key) != key) {
      throw new IllegalStateException("a wrong value for the key " + key);
    }
  }

  private static void inParallel(int threads, IntConsumer work) {
    IntStream.range(0, threads)
        .mapToObj(
            number ->
                CompletableFuture.runAsync(
                    () -> work.accept(number), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }
}
