package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.jvm.Fork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Measures one design on one workload at growing sizes, in a JVM that has seen no other. */
public final class TimerTrial {
  private static final List<String> JVM_OPTIONS = List.of("-XX:+UseG1GC", "-Xms3g", "-Xmx3g");
  private static final long MILLISECOND = 1_000_000;
  private static final int MOST_RUNS = 5;

  private TimerTrial() {}

  /** Returns the costs at each size, {@link Costs#NONE} where the design is too slow. */
  static List<Costs> fork(TimerDesign design, Workload workload, List<Integer> sizes) {
    String list = sizes.stream().map(String::valueOf).collect(Collectors.joining(" "));
    return Fork.start(TimerTrial.class, JVM_OPTIONS, design, workload, list)
        .answers(sizes.size(), Costs.FIGURES)
        .stream()
        .map(Costs::of)
        .toList();
  }

  public static void main(String[] args) {
    TimerDesign design = TimerDesign.valueOf(args[0]);
    Workload workload = Workload.valueOf(args[1]);
    warmUp(design, workload);
    double lastNanos = 0;
    double growth = 1;
    for (String size : args[2].split(" ", -1)) {
      int timers = Integer.parseInt(size);
      // A run is not begun if the last two foretell that it would pass its limit.
      boolean feasible = lastNanos * growth < limitNanos(timers);
      Costs costs = feasible ? fastest(design, workload, timers) : Costs.NONE;
      Child.answer(costs.figures());
      double nanos = costs.whole() * timers;
      growth = lastNanos == 0 ? 1 : nanos / lastNanos;
      lastNanos = nanos;
    }
  }

  private static void warmUp(TimerDesign design, Workload workload) {
    var schedule = new Schedule(workload, 10_000, 1 << 17);
    long end = System.nanoTime() + 200 * MILLISECOND;
    while (System.nanoTime() - end < 0) {
      new TimedRun(design, schedule).play(100 * MILLISECOND);
    }
  }

  /** Disturbances only ever add time. Long runs vary less, and are repeated less. */
  private static Costs fastest(TimerDesign design, Workload workload, int timers) {
    var schedule = new Schedule(workload, timers, Workload.LONGEST_DELAY);
    List<Costs> runs = new ArrayList<>();
    double nanosLeft = 20 * MILLISECOND + 1200.0 * Math.min(timers, 1_000_000);
    while (runs.size() < MOST_RUNS && nanosLeft > 0) {
      var run = new TimedRun(design, schedule);
      System.gc(); // Makes the nodes old, as a cache's entries are.
      Optional<Costs> costs = run.play(limitNanos(timers));
      if (costs.isEmpty()) {
        return Costs.NONE;
      }
      runs.add(costs.get());
      nanosLeft -= costs.get().whole() * timers;
    }
    return Collections.min(runs, Comparator.comparingDouble(Costs::whole));
  }

  private static long limitNanos(int timers) {
    return 3000 * MILLISECOND + 1500L * timers;
  }
}
