package io.cuckooclock.benchmarks.replay;

import java.io.PrintWriter;
import java.util.Locale;

/** Shows which run is under way: on one line of a terminal, and otherwise on a line each. */
final class Progress implements AutoCloseable {
  private static final String BLANK_LINE = "\r" + " ".repeat(78) + "\r";

  private final PrintWriter out;
  private final int runs;

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is not in Java 17.
  private final boolean terminal = System.console() != null;

  private int run;
  private String label = "";

  Progress(PrintWriter out, int runs) {
    this.out = out;
    this.runs = runs;
  }

  void start(String what) {
    label = "[" + ++run + "/" + runs + "] " + what;
    if (!terminal) {
      out.println(label);
    }
    advance(0);
  }

  void advance(double share) {
    if (terminal) {
      out.printf(Locale.ROOT, "%s%s: %.0f%%", BLANK_LINE, label, 100 * share);
    }
    out.flush();
  }

  @Override
  public void close() {
    out.print(terminal ? BLANK_LINE : "");
    out.flush();
  }
}
