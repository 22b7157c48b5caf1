package io.cuckooclock.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** What {@code benchmarks/run} starts. */
@Command(name = "benchmarks/run", description = "Measures CuckooClock beside its rivals.")
public final class Main {
  /** "Speed" stands for the class {@code speed.SpeedCommand}. */
  private static final List<String> SUBCOMMANDS =
      List.of("Speed", "Heap", "Replay", "Timers", "Filters", "Cluster");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** Returns the parser with every subcommand, ready to execute. */
  public static CommandLine commandLine() {
    var commandLine = new CommandLine(new Main());
    for (String name : SUBCOMMANDS) {
      String word = name.toLowerCase(Locale.ROOT);
      try {
        commandLine.addSubcommand(
            word, Class.forName(Main.class.getPackageName() + "." + word + "." + name + "Command"));
      } catch (ClassNotFoundException absent) {
        // Not part of this build.
      }
    }
    return commandLine
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Main::explain);
  }

  /** Bad input and unusable files get one line; anything else is a bug and keeps its trace. */
  private static int explain(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    Throwable cause = failure instanceof UncheckedIOException io ? io.getCause() : failure;
    if (cause instanceof IllegalArgumentException) {
      command.getErr().println(cause.getMessage());
    } else if (cause instanceof IOException) {
      command.getErr().println(cause.getMessage() + " (" + cause.getClass().getSimpleName() + ")");
    } else {
      throw failure;
    }
    return CommandLine.ExitCode.SOFTWARE;
  }
}
