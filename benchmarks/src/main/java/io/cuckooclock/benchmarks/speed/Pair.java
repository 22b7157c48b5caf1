package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.jvm.Fork;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.openjdk.jmh.util.ListStatistics;

/**
 * The throughputs of two live JVMs that take short turns. A machine's speed drifts far more slowly
 * than the turns alternate, so it cancels in the ratio of two neighbouring turns.
 */
record Pair(double ours, double theirs, double ratio) {
  static final int TURN_MILLIS = 50;

  private static final int MEASURED_MILLIS = 1_000;

  /** Warms a new pair of JVMs up, by turns as well, and returns the medians of the later turns. */
  static Pair measure(JmhTrial trial, int threads, Side other, Effort effort) {
    long warmUp = turns(trial.pace().warmUpMillis(threads), effort);
    long all = warmUp + turns(MEASURED_MILLIS, effort);
    try (Fork ours = trial.inTurns(Side.of(Contender.CUCKOOCLOCK), threads, all, effort);
        Fork theirs = trial.inTurns(other, threads, all, effort)) {
      List<Pair> turns = Stream.generate(() -> of(turn(ours), turn(theirs))).limit(all).toList();
      // A benchmark checks its cache only at the end.
      ours.awaitEnd();
      theirs.awaitEnd();
      return median(turns.subList((int) warmUp, turns.size()));
    }
  }

  static Pair of(double ours, double theirs) {
    return new Pair(ours, theirs, ours / theirs);
  }

  /** Returns each figure's own median, so the ratio need not be that of the throughputs. */
  static Pair median(List<Pair> pairs) {
    return new Pair(
        median(pairs, Pair::ours), median(pairs, Pair::theirs), median(pairs, Pair::ratio));
  }

  private static double median(List<Pair> pairs, ToDoubleFunction<Pair> figure) {
    return new ListStatistics(pairs.stream().mapToDouble(figure).toArray()).getPercentile(50);
  }

  private static long turns(int usualMillis, Effort effort) {
    return Math.max(1, effort.millis(usualMillis) / TURN_MILLIS);
  }

  private static double turn(Fork fork) {
    double throughput = fork.ask(1)[0];
    if (!(throughput > 0 && Double.isFinite(throughput))) {
      throw fork.failure("gave a throughput of " + throughput);
    }
    return throughput;
  }
}
