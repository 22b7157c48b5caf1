package io.cuckooclock.benchmarks.speed.probes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** How a probe hands its figures to the JVM that started it. */
public final class Figures {
  /** Sets the line apart from whatever a provider or a JVM option prints. */
  private static final String PREFIX = "figures: ";

  private Figures() {}

  /** Ends the JVM too, as a provider's threads need not be daemons. */
  static void printAndExit(double... figures) {
    System.out.println(
        Arrays.stream(figures)
            .mapToObj(Double::toString)
            .collect(Collectors.joining(" ", PREFIX, "")));
    System.exit(0);
  }

  /** Finds the figures in a probe's output. */
  public static List<Double> parse(List<String> output) {
    return output.stream()
        .filter(line -> line.startsWith(PREFIX))
        .flatMap(line -> Arrays.stream(line.substring(PREFIX.length()).split(" ")))
        .map(Double::valueOf)
        .toList();
  }
}
