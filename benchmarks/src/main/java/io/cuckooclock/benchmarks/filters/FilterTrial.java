package io.cuckooclock.benchmarks.filters;

import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.jvm.Fork;
import java.util.Arrays;
import java.util.List;

/** Times one design's operations, in a JVM that has seen no other. */
public final class FilterTrial {
  static final List<String> COLUMNS = List.of("Add ns", "Find ns", "Miss ns", "Remove ns");

  private static final int RUNS = 4;

  private FilterTrial() {}

  /** Returns the nanoseconds for each of {@link #COLUMNS}: the least of several runs. */
  static List<Double> fork(FilterDesign design, int keys) {
    double[] nanos =
        Fork.start(FilterTrial.class, List.of(), design, keys).answers(1, COLUMNS.size()).get(0);
    return Arrays.stream(nanos).boxed().toList();
  }

  public static void main(String[] args) {
    FilterDesign design = FilterDesign.valueOf(args[0]);
    int keys = Integer.parseInt(args[1]);
    double[] least = run(design, keys);
    for (int run = 1; run < RUNS; run++) {
      double[] nanos = run(design, keys);
      Arrays.setAll(least, i -> Math.min(least[i], nanos[i]));
    }
    Child.answer(Arrays.stream(least).map(nanos -> nanos / keys).toArray());
  }

  private static double[] run(FilterDesign design, int keys) {
    Filter filter = design.create(keys, FilterDesign.OUR_RATE);
    return new double[] {
      time(
          () -> {
            design.fill(filter, keys);
            filter.seal();
          }),
      time(() -> check(Space.found(filter, 0, keys) == keys, "lost a key")),
      time(() -> check(Space.found(filter, -keys, 0) < keys, "has every key")),
      design.canRemove ? time(() -> empty(filter, keys)) : Double.NaN
    };
  }

  private static void empty(Filter filter, int keys) {
    for (int key = 0; key < keys; key++) {
      filter.remove(Hashes.of(key));
    }
    check(filter.size() == 0, "kept a removed key");
  }

  private static void check(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalStateException("The filter " + fault);
    }
  }

  private static double time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (double) (System.nanoTime() - start);
  }
}
