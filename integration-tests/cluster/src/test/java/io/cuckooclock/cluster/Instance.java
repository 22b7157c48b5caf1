package io.cuckooclock.cluster;

import static io.cuckooclock.cluster.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.cluster.application.Shop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The {@link Shop} in a JVM of its own. */
final class Instance {
  static final Duration BOUND = Duration.ofSeconds(4);

  private final Path log;
  private final Process process;
  private final Writer commands;
  private final BufferedReader answers;

  Instance(Path directory, String serverUri, String databaseUrl) throws IOException {
    log = Files.createTempFile(directory, "instance", ".log");
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-Dcuckooclock.caches=prices",
                "-Dcuckooclock.invalidation.uri=" + serverUri,
                "-Dcuckooclock.invalidation.max-staleness=" + BOUND,
                "-Dcuckooclock.invalidation.forget-after=" + BOUND.multipliedBy(3).dividedBy(2),
                "-cp",
                System.getProperty("java.class.path"),
                Shop.class.getName(),
                databaseUrl)
            .redirectError(log.toFile())
            .start();
    commands = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
  }

  String ask(String command) throws IOException {
    commands.write(command + "\n");
    commands.flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("The instance ended at \"" + command + "\":\n" + Files.readString(log));
    }
    return answer;
  }

  String read(String what) throws IOException {
    return ask("read " + what);
  }

  /** Reads, and fails if that took the database. */
  String readCached(String what) throws IOException {
    String statements = ask("statements");
    String answer = read(what);
    assertThat(ask("statements")).as("statements after reading %s", what).isEqualTo(statements);
    return answer;
  }

  void awaitCached(String what, String expected) {
    eventually(() -> assertThat(readCached(what)).as(what).isEqualTo(expected));
  }

  void awaitInStep() {
    eventually(() -> assertThat(ask("state")).isEqualTo("IN_STEP"));
  }

  /** Shuts down in good order. */
  void stop() throws IOException {
    commands.close();
    assertThat(process.onExit().join().exitValue()).as(Files.readString(log)).isZero();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }
}
