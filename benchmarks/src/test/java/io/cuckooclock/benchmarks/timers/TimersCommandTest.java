package io.cuckooclock.benchmarks.timers;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimersCommandTest {
  @Test
  void writesItsTables(@TempDir Path out) {
    String[] args = {
      "timers", "--designs=heap", "--workloads=equal", "--sizes=100", "--out=" + out
    };
    assertThat(Main.commandLine().execute(args)).isZero();
    assertThat(out.resolve("timers-equal.csv"))
        .content()
        .startsWith("Design,Timers,Whole ns")
        .contains("Heap,100,");
    assertThat(out.resolve("timers-equal.md")).isNotEmptyFile();
  }

  @Test
  void refusesASizeOutOfRange() {
    var errors = new StringWriter();
    int status = Main.commandLine().setErr(new PrintWriter(errors)).execute("timers", "--sizes=0");
    assertThat(status).isNotZero();
    assertThat(errors.toString()).contains("--sizes takes numbers from 100 to 10000000, not [0]");
  }

  @Test
  void keepsPartialTablesOutOfTheManual() {
    var errors = new StringWriter();
    var command = Main.commandLine().setErr(new PrintWriter(errors));
    assertThat(command.execute("timers", "--docs", "--designs=heap")).isNotZero();
    assertThat(errors.toString()).contains("--docs takes only whole tables");
  }

  @ParameterizedTest
  @EnumSource
  void aScheduleStopsItsShareOfTheTimersWhileTheyRun(Workload workload) {
    var schedule = new Schedule(workload, 2000, Workload.LONGEST_DELAY);
    assertThat(schedule.stops).hasSize((int) (2000 * workload.stoppedShare));
    // A run checks that all the others fire.
    assertThat(new TimedRun(TimerDesign.HIERARCHICAL, schedule).play(Long.MAX_VALUE)).isPresent();
  }
}
