package io.cuckooclock.benchmarks.speed;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How thoroughly to measure; a picocli mixin. */
final class Effort {
  private static final int QUICK_SHRINKAGE = 10;
  private static final double QUICK_STRETCH = 0.25;

  @Option(
      names = "--quick",
      description = "One short fork and smaller caches: rough figures, kept apart from the others.")
  boolean quick;

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "JVMs, or pairs of JVMs, for every figure, the slower peers' too.")
  @Nullable Integer forks;

  @Option(
      names = "--stretch",
      paramLabel = "FACTOR",
      description = "Multiply JMH's warm-up and measuring times.")
  double stretch = 1;

  @Option(
      names = "--profiler",
      paramLabel = "NAME",
      description = "Add a JMH profiler, such as stack or jfr, and show JMH's output.")
  List<String> profilers = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "Add an option to each measured JVM.")
  List<String> jvmOptions = new ArrayList<>();

  void validate() {
    if (forks != null && forks < 1) {
      throw new IllegalArgumentException("--forks must be at least 1, but is " + forks);
    }
    if (!(stretch > 0 && stretch <= 1_000)) {
      throw new IllegalArgumentException(
          "--stretch must be above 0 and at most 1000, but is " + stretch);
    }
  }

  /**
   * Returns whether the figures come from the method that the manual describes, or a longer one.
   */
  boolean isFull() {
    return !quick && stretch >= 1 && profilers.isEmpty() && jvmOptions.isEmpty();
  }

  void requireFull() {
    if (!isFull()) {
      throw new IllegalArgumentException(
          "--docs takes only figures measured as the page describes; leave out --quick,"
              + " --profiler, --jvm-option and a --stretch below 1");
    }
  }

  int forks(int usual) {
    if (forks != null) {
      return forks;
    }
    return quick ? 1 : usual;
  }

  int entries(int usual) {
    return quick ? usual / QUICK_SHRINKAGE : usual;
  }

  long millis(int usual) {
    return (long) Math.ceil(usual * stretch * (quick ? QUICK_STRETCH : 1));
  }

  /** Returns a trial's own options followed by the user's, which therefore win. */
  List<String> jvmOptions(List<String> usual) {
    var options = new ArrayList<>(usual);
    options.addAll(jvmOptions);
    return options;
  }
}
