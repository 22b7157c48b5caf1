package io.cuckooclock.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.benchmarks.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs a subcommand with an output directory of its own, and keeps its errors. */
abstract class CommandFixture {
  final StringWriter errors = new StringWriter();

  @TempDir Path directory;

  private final String command;

  CommandFixture(String command) {
    this.command = command;
  }

  int run(String arguments, Path... files) {
    var words = new ArrayList<>(List.of(command, "--out", directory.toString()));
    words.addAll(List.of(arguments.split(" ")));
    Stream.of(files).map(Path::toString).forEach(words::add);
    return Main.commandLine()
        .setErr(new PrintWriter(errors, true))
        .execute(words.toArray(String[]::new));
  }

  void assertRefused(String arguments, String advice) {
    assertThat(run(arguments)).isNotZero();

    assertThat(errors.toString()).contains(advice).hasLineCount(1);
    assertThat(directory).isEmptyDirectory();
  }
}
