package io.cuckooclock.benchmarks.jvm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.StringJoiner;

/** The side of a {@link Fork} that runs in the forked JVM. */
public final class Child {
  /** Sets an answer apart from whatever a provider or a JVM option prints. */
  static final String FRAME = "@answer ";

  private Child() {}

  /** Runs the named main class and ends the JVM, as a provider's threads need not be daemons. */
  public static void main(String[] args) {
    try {
      Object rest = Arrays.copyOfRange(args, 1, args.length);
      Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
    } catch (ReflectiveOperationException | LinkageError e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  /** Hands figures to the parent, in one write that first ends any unfinished line. */
  public static void answer(double... figures) {
    var line = new StringJoiner(" ", "\n" + FRAME, "\n");
    for (double figure : figures) {
      line.add(Double.toString(figure));
    }
    System.out.print(line);
    System.out.flush();
  }

  /** Waits until the parent calls {@link Fork#ask}. */
  public static void awaitQuestion() {
    try {
      if (System.in.read() < 0) {
        throw new IllegalStateException("The parent JVM has gone");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
