package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.cluster.application.Shop;
import io.cuckooclock.support.ChildJvm;
import java.io.IOException;
import java.time.Duration;

/** The {@link Shop} in a JVM of its own. */
final class Instance {
  static final Duration BOUND = Duration.ofSeconds(4);

  private final ChildJvm jvm;

  Instance(String serverUri, String databaseUrl) throws IOException {
    jvm =
        new ChildJvm(
            "-Xmx256m",
            // Stray lines among the answers, and the pauses that may explain a resynchronization.
            "-Xlog:gc",
            "-Dcuckooclock.caches=prices",
            "-Dcuckooclock.invalidation.uri=" + serverUri,
            "-Dcuckooclock.invalidation.max-staleness=" + BOUND,
            "-Dcuckooclock.invalidation.forget-after=" + BOUND.multipliedBy(3).dividedBy(2),
            "-cp",
            System.getProperty("java.class.path"),
            Shop.class.getName(),
            databaseUrl);
  }

  String ask(String command) {
    return jvm.ask(command);
  }

  String read(String what) {
    return ask("read " + what);
  }

  /** Reads, and fails if that took the database. */
  String readCached(String what) {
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
  void stop() throws IOException, InterruptedException {
    jvm.finish();
  }

  void kill() {
    jvm.close();
  }
}
