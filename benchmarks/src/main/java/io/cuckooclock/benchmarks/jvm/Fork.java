package io.cuckooclock.benchmarks.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class in a fresh JVM of this JDK, so that no measurement inherits another's state. */
public final class Fork {
  private Fork() {}

  /** Returns the command, on this JVM's class path, with its errors going to ours. */
  public static ProcessBuilder command(Class<?> main, List<String> jvmOptions, Object... args) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(jvmOptions);
    command.add(main.getName());
    for (Object arg : args) {
      command.add(arg instanceof Enum<?> constant ? constant.name() : arg.toString());
    }
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  /**
   * Runs the class to its end and returns the lines that it printed.
   *
   * @throws IllegalStateException if it fails
   */
  public static List<String> run(Class<?> main, List<String> jvmOptions, Object... args) {
    try {
      Process process = command(main, jvmOptions, args).start();
      try (var output = process.inputReader(UTF_8)) {
        List<String> lines = output.lines().toList();
        int status = process.onExit().join().exitValue();
        if (status != 0) {
          throw new IllegalStateException(
              "%s %s ended with status %d after printing %s"
                  .formatted(main.getSimpleName(), List.of(args), status, lines));
        }
        return lines;
      } finally {
        process.destroy();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
