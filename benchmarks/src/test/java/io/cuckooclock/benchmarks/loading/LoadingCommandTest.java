package io.cuckooclock.benchmarks.loading;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadingCommandTest {
  @ParameterizedTest
  @EnumSource
  void everyWayReadsTheSourcesValue(Way way) {
    var source = new SlowSource();
    Way.Reads reads = way.open(source);

    assertThat(reads.read().applyAsInt(7)).isEqualTo(7);
    assertThat(source.calls.sum()).isOne();
    reads.close().run();
  }

  @Test
  void writesARowForEachWay(@TempDir Path out) throws IOException {
    int exit = Main.commandLine().execute("loading", "--seconds=1", "--ways=async", "--out=" + out);

    assertThat(exit).isZero();
    assertThat(Files.readAllLines(out.resolve("loading.csv")))
        .hasSize(2)
        .last()
        .asString()
        .contains("getAsync");
  }
}
