package io.cuckooclock.benchmarks.filters;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiltersCommandTest {
  @Test
  void writesItsTablesAndCharts(@TempDir Path out) throws IOException {
    Path trace = Files.writeString(out.resolve("one-key.txt"), "7\n".repeat(4));
    String[] args = {"filters", "--designs=cuckoo", "--keys=1000", "--out=" + out, "" + trace};
    assertThat(Main.commandLine().execute(args)).isZero();
    assertThat(out.resolve("filters-gate.md")).content().contains("| CuckooClock | 50.00 |");
    assertThat(out.resolve("filters-costs.md")).content().contains("| 16.9 |");
    assertThat(out.resolve("filters-space.svg")).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --keys=0                | --keys takes a number from 1000 to 20000000, not 0
          --docs --keys=1000      | leave out --keys and --designs
          --docs --designs=cuckoo | leave out --keys and --designs
          --docs                  | the traces that docs/eviction.md lists
          """)
  void explainsBadOptions(String options, String message) {
    var errors = new StringWriter();
    var command = Main.commandLine().setErr(new PrintWriter(errors));
    assertThat(command.execute(("filters " + options).split(" "))).isNotZero();
    assertThat(errors.toString()).contains(message);
  }
}
