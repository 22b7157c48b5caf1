package io.cuckooclock.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class's {@code main} in a JVM of its own, for tests of a whole heap or all threads. */
public final class Jvm {
  public static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

  private Jvm() {}

  /**
   * Returns what the program printed, without what the JVM itself did. Fails with both unless the
   * program ends in time and without an exception.
   */
  public static String run(Path jdk, Class<?> main, Duration patience, String... flags)
      throws Exception {
    Path printed = Files.createTempFile(main.getSimpleName(), ".txt");
    Path log = Files.createTempFile(main.getSimpleName(), ".log");
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of(flags));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Jvm.class.getName(), main.getName(), printed.toString()));
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(patience.toSeconds(), TimeUnit.SECONDS);
      String output = Files.readString(printed);
      assertThat(ended && process.exitValue() == 0)
          .withFailMessage(
              "%s %s:%n%s%n%s",
              main.getSimpleName(), ended ? "failed" : "hangs", output, Files.readString(log))
          .isTrue();
      return output;
    } finally {
      process.destroyForcibly().waitFor();
      Files.delete(printed);
      Files.delete(log);
    }
  }

  /** Gives the program a file to print to, as the JVM prints its warnings on standard output. */
  public static void main(String[] args) throws Exception {
    PrintStream printed = new PrintStream(args[1], UTF_8);
    System.setOut(printed);
    System.setErr(printed);
    Method main = Class.forName(args[0]).getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) new String[0]);
  }

  static long liveHeap() {
    var memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }
}
