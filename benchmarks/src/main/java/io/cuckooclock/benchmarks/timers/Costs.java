package io.cuckooclock.benchmarks.timers;

import java.util.stream.DoubleStream;

/**
 * What one run of a schedule cost. Times are in nanoseconds.
 *
 * @param whole all of the run, for each timer
 * @param start one call, on average; likewise {@code stop} and {@code tick}
 * @param bytes allocated up to the last start, for each timer
 */
record Costs(double whole, double start, double stop, double tick, double worstTick, double bytes) {
  static final int FIGURES = 6;

  /** Stands for a run that would take too long. */
  static final Costs NONE = of(DoubleStream.generate(() -> Double.NaN).limit(FIGURES).toArray());

  static Costs of(double[] all) {
    return new Costs(all[0], all[1], all[2], all[3], all[4], all[5]);
  }

  double[] figures() {
    return new double[] {whole, start, stop, tick, worstTick, bytes};
  }
}
