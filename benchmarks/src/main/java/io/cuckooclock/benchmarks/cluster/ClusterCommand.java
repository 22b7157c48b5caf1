package io.cuckooclock.benchmarks.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.benchmarks.report.Docs;
import io.cuckooclock.benchmarks.report.Output;
import io.cuckooclock.benchmarks.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The subcommand {@code cluster}. But for the failures, both nodes run in this JVM and share a
 * clock.
 */
@Command(
    name = "cluster",
    description = "Times invalidation over a valkey-server or redis-server that it starts.")
public final class ClusterCommand implements Callable<Integer> {
  private static final int STEADY_RATE = 10_000;
  private static final int BURST = 200_000;
  private static final int BURSTS = 5;
  private static final int WARM_UP_SECONDS = 5;
  private static final int TRAFFIC_SECONDS = 3;
  private static final int MOST_SECONDS = 60;
  private static final List<Integer> TRAFFIC_RATES = List.of(0, 10, 100, 1000, 10_000);
  private static final List<Integer> CLUSTER_SIZES = List.of(10, 100);

  // The protocol's own: the size of a change, and the deliveries a second to which nodes keep.
  private static final double CHANGE_BYTES = 13;
  private static final double MOST_DELIVERIES = 100_000;

  private enum Part {
    DELIVERY,
    CALLS,
    TRAFFIC,
    KEYS,
    FAILURES
  }

  @Option(names = "--parts", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--seconds", description = "Of steady changes (default: ${DEFAULT-VALUE}).")
  private int seconds = 10;

  @Option(
      names = "--docs",
      description = "Put the chart of failures, and the other parts' tables, into the manual.")
  private boolean docs;

  @Mixin private Output output = new Output();

  @Override
  public Integer call() throws IOException {
    if (seconds < 1 || seconds > MOST_SECONDS) {
      throw new IllegalArgumentException(
          "--seconds takes a number from 1 to " + MOST_SECONDS + ", not " + seconds);
    }
    try (var server = new LocalServer();
        CuckooClockManager node = server.node()) {
      if (parts.contains(Part.DELIVERY)) {
        try (CuckooClockManager reader = server.node()) {
          report("cluster-delivery", delivery(node, reader));
        }
      }
      if (parts.contains(Part.CALLS)) {
        try (CuckooClockManager single = LocalServer.singleNode()) {
          report("cluster-calls", LocalCalls.compare(single, node));
        }
      }
      if (parts.contains(Part.TRAFFIC)) {
        report("cluster-traffic", traffic(server, node));
      }
      if (parts.contains(Part.KEYS)) {
        try (CuckooClockManager reader = server.node()) {
          report("cluster-keys", CompositeKeys.measure(node, reader));
        }
      }
    }
    if (parts.contains(Part.FAILURES)) {
      var failures = new Failures(output);
      output.write("cluster-failures", failures.table());
      output.write("cluster-failures", failures.chart());
      if (docs) {
        failures.chart().write(Docs.file("charts/cluster-failures.svg"));
      }
    }
    return 0;
  }

  private Table delivery(CuckooClockManager writer, CuckooClockManager reader) {
    long interval = SECONDS.toNanos(1) / STEADY_RATE;
    Delivery.measure(writer, reader, BURST, 0);
    Delivery.measure(writer, reader, WARM_UP_SECONDS * STEADY_RATE, interval);
    Delivery steady = Delivery.measure(writer, reader, seconds * STEADY_RATE, interval);
    double slowestBurst =
        DoubleStream.generate(() -> Delivery.measure(writer, reader, BURST, 0).perSecond())
            .limit(BURSTS)
            .min()
            .orElseThrow();
    String atRate = " at " + Table.round(STEADY_RATE) + " a second, ms";
    return new Table("From a put to its effect on the other node", "Measured")
        .add("Median" + atRate, steady.millisAt(50))
        .add("99th percentile" + atRate, steady.millisAt(99))
        .add("Longest" + atRate, steady.millisAt(100))
        .add(
            "Keys a second, in the slowest of " + BURSTS + " bursts of " + Table.round(BURST),
            slowestBurst);
  }

  /** Measures what one subscriber gets from one sender. Every node gets that from every node. */
  private static Table traffic(LocalServer server, CuckooClockManager node) throws IOException {
    List<String> header =
        new ArrayList<>(List.of("Changes a second on each node", "Its messages", "Its kB"));
    for (int nodes : CLUSTER_SIZES) {
      header.add(nodes + " nodes: deliveries");
      header.add(nodes + " nodes: MB");
    }
    var table = new Table(header);
    try (Cache<Long, String> cache = node.createCache("traffic", new MutableConfiguration<>())) {
      for (int rate : TRAFFIC_RATES) {
        long before = node.usage().invalidation().messagesSent();
        server.resetCounts();
        changeSteadily(cache, rate);
        double bytes = (double) server.bytesSent() / TRAFFIC_SECONDS;
        double messages =
            (double) (node.usage().invalidation().messagesSent() - before) / TRAFFIC_SECONDS;
        List<Object> row = new ArrayList<>(List.of(rate, messages, bytes / 1e3));
        for (int nodes : CLUSTER_SIZES) {
          double deliveries = Math.min(nodes * nodes * messages, MOST_DELIVERIES);
          double frameBytes = (bytes - CHANGE_BYTES * rate) / messages;
          row.add(deliveries);
          row.add((deliveries * frameBytes + CHANGE_BYTES * rate * nodes * nodes) / 1e6);
        }
        table.addRow(row);
      }
    }
    return table;
  }

  private static void changeSteadily(Cache<Long, String> cache, int rate) {
    long start = System.nanoTime();
    for (long key = 0; key < (long) rate * TRAFFIC_SECONDS; key++) {
      parkUntil(start + SECONDS.toNanos(key) / rate);
      cache.remove(key);
    }
    parkUntil(start + SECONDS.toNanos(TRAFFIC_SECONDS));
  }

  private static void parkUntil(long nanoTime) {
    for (long left; (left = nanoTime - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }

  private void report(String name, Table table) throws IOException {

    output.write(name, table);
    if (docs) {
      Docs.fillOrAppend(Docs.file("cluster-protocol.md"), name, table.toMarkdown());
    }
  }
}
