package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class's {@code main} in a JVM of its own, for tests of a whole heap or all threads. */
final class Jvm {
  static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

  private Jvm() {}

  /** Returns the output. Fails unless the program ends in time and without an exception. */
  static String run(Path jdk, Class<?> main, Duration patience, String... flags) throws Exception {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of(flags));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Path log = Files.createTempFile(main.getSimpleName(), ".log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(patience.toSeconds(), TimeUnit.SECONDS);
      String output = Files.readString(log);
      assertThat(ended && process.exitValue() == 0)
          .withFailMessage("%s %s:%n%s", main.getSimpleName(), ended ? "failed" : "hangs", output)
          .isTrue();
      return output;
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  static long liveHeap() {
    var memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }
}
