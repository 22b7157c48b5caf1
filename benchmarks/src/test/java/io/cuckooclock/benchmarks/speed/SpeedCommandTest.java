package io.cuckooclock.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedCommandTest {
  private final StringWriter errors = new StringWriter();

  @TempDir Path directory;

  @Test
  void startsEachProviderAloneOnItsClassPath() {
    assertThat(speed("startup --quick")).isZero();

    assertThat(directory.resolve("rough-startup.csv"))
        .content()
        .containsPattern("CuckooClock,Caffeine,cache2k,Ehcache\n.*(,\\d+\\.\\d+){4}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          main -w gets          | choose from get, lifetime, mixed, churn, invoke, copy
          main -t 3             | choose from 1, 2
          main -w churn -p map  | leave one option out
          --forks 0             | --forks must be at least 1
          --stretch NaN         | --stretch must be above 0
          --quick --docs | leave out --quick
          --report              | run without --report first
          """)
  void explainsABadChoiceBeforeMeasuring(String arguments, String advice) {
    assertThat(speed(arguments)).isNotZero();

    assertThat(errors.toString()).contains(advice).hasLineCount(1);
    assertThat(directory).isEmptyDirectory();
  }

  private int speed(String arguments) {
    var words = new ArrayList<>(List.of("speed", "--out", directory.toString()));
    words.addAll(List.of(arguments.split(" ")));
    return Main.commandLine()
        .setErr(new PrintWriter(errors, true))
        .execute(words.toArray(String[]::new));
  }
}
