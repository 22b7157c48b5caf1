package io.cuckooclock.benchmarks.jvm;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class that runs in a fresh JVM of this JDK, so that no measurement inherits another's state.
 *
 * <p>It answers through {@link Child}, and all else that it prints is its log. If it fails or an
 * answer makes no sense, the reader gets an {@link IllegalStateException} with that log.
 */
public final class Fork implements AutoCloseable {
  private final String name;
  private final Process process;
  private final BufferedReader output;
  private final StringJoiner log = new StringJoiner("\n");

  private Fork(String name, Process process) {
    this.name = name;
    this.process = process;
    this.output = process.inputReader();
  }

  /** Returns the command for a public class, on this JVM's class path unless an option sets one. */
  public static ProcessBuilder command(Class<?> main, List<String> jvmOptions, Object... args) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ClassPath.option(ClassPath.entries()));
    command.addAll(jvmOptions);
    command.addAll(List.of(Child.class.getName(), main.getName()));
    for (Object arg : args) {
      command.add(arg instanceof Enum<?> constant ? constant.name() : arg.toString());
    }
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  /** Starts the {@link #command}. */
  public static Fork start(Class<?> main, List<String> jvmOptions, Object... args) {
    try {
      Process process = command(main, jvmOptions, args).start();
      return new Fork(main.getSimpleName() + " " + List.of(args), process);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns all its answers, which must be that many of that many figures, once it has ended. */
  public List<double[]> answers(int count, int figures) {
    try (Fork fork = this) {
      List<double[]> answers = Stream.generate(() -> fork.next(figures)).limit(count).toList();
      awaitEnd();
      return answers;
    }
  }

  /** Lets it go on from {@link Child#awaitQuestion}, and waits for that many figures. */
  public double[] ask(int figures) {
    try {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
    } catch (IOException ended) {
      // Reading on finds its last words and its status.
    }
    return next(figures);
  }

  /** Waits until it has ended well, with no further answer. */
  public void awaitEnd() {
    if (nextFrame() != null) {
      throw failure("gave an answer too many");
    }
    if (status() != 0) {
      throw failure("ended with status " + status());
    }
  }

  /** Returns an exception that tells the fault and the log so far. */
  public IllegalStateException failure(String fault) {
    return new IllegalStateException("%s %s. Its log:%n%s".formatted(name, fault, log));
  }

  /** Returns when the JVM has gone, and so cannot disturb the next measurement. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private double[] next(int figures) {
    String frame = nextFrame();
    if (frame == null) {
      throw failure("ended with status " + status() + " before it answered");
    }
    try {
      double[] answer = Arrays.stream(frame.split(" ")).mapToDouble(Double::parseDouble).toArray();
      if (answer.length == figures) {
        return answer;
      }
    } catch (NumberFormatException notFigures) {
      // As senseless as a wrong count.
    }
    throw failure("answered \"%s\" instead of %d figures".formatted(frame, figures));
  }

  /** Returns null at the end of the output. */
  private @Nullable String nextFrame() {
    try {
      for (String line; (line = output.readLine()) != null; ) {
        if (line.startsWith(Child.FRAME)) {
          return line.substring(Child.FRAME.length());
        } else if (!line.isEmpty()) {
          log.add(line);
        }
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int status() {
    return process.onExit().join().exitValue();
  }
}
