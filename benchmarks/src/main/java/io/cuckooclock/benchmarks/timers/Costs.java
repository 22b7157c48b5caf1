package io.cuckooclock.benchmarks.timers;

import java.util.Arrays;

/**
 * What one run of a schedule cost. Times are in nanoseconds.
 *
 * @param whole all of the run, for each timer
 * @param start one call, on average; likewise {@code stop} and {@code tick}
 * @param bytes allocated up to the last start, for each timer
 */
record Costs(double whole, double start, double stop, double tick, double worstTick, double bytes) {
  /** Stands for a run that would take too long. */
  static final Costs NONE = parse("NaN ".repeat(6));

  static Costs parse(String line) {
    double[] all = Arrays.stream(line.split(" ", 6)).mapToDouble(Double::parseDouble).toArray();
    return new Costs(all[0], all[1], all[2], all[3], all[4], all[5]);
  }

  String toLine() {
    return whole + " " + start + " " + stop + " " + tick + " " + worstTick + " " + bytes;
  }
}
