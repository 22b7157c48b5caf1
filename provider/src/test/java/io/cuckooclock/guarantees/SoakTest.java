package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Runs the {@link Soak} in a small heap, for {@code -Dsoak.seconds} or else 20 seconds. */
class SoakTest {
  @Test
  void noStaleReadNoLostUpdateAndAFlatHeap() throws Exception {
    long seconds = Long.getLong("soak.seconds", 20);

    String report =
        Jvm.run(
            Jvm.THIS_JDK,
            Soak.class,
            Duration.ofSeconds(2 * seconds + 300),
            "-Xmx256m",
            "-XX:+ExitOnOutOfMemoryError",
            "-Dsoak.seconds=" + seconds);

    System.out.print(report);
    assertThat(report).contains("Soaked for " + seconds + " s");
  }
}
