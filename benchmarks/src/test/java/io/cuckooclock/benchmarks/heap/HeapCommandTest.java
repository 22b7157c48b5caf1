package io.cuckooclock.benchmarks.heap;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeapCommandTest {
  @Test
  void theLiveHeapKeepsToASmallBudgetForEveryShape(@TempDir Path out) throws IOException {
    int status =
        Main.commandLine().execute("heap", "--megabytes=4", "--no-ehcache", "--out=" + out);

    assertThat(status).isZero();
    assertThat(Files.readAllLines(out.resolve("heap.csv"))).hasSize(1 + Shape.values().length);
  }

  @Test
  void aPartOfTheTableDoesNotGoIntoTheManual() {
    assertThat(Main.commandLine().execute("heap", "--shapes=boxes", "--docs")).isOne();
  }
}
