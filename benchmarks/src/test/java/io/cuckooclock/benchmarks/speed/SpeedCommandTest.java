package io.cuckooclock.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedCommandTest extends CommandFixture {
  SpeedCommandTest() {
    super("speed");
  }

  @Test
  void startsEachProviderAloneOnItsClassPath() {
    assertThat(run("startup --quick")).isZero();

    assertThat(directory.resolve("rough-startup.csv"))
        .content()
        .containsPattern("CuckooClock,Caffeine,cache2k,Ehcache\n.*(,\\d+\\.\\d+){4}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          main -w gets          | choose from get, lifetime, fast, mixed, churn, invoke, copy
          main -t 3             | choose from 1, 2
          main -w churn -p map  | leave one option out
          --forks 0             | --forks must be at least 1
          --stretch NaN         | --stretch must be above 0
          --quick --docs | leave out --quick
          --report              | run without --report first
          """)
  void explainsABadChoiceBeforeMeasuring(String arguments, String advice) {
    assertRefused(arguments, advice);
  }
}
