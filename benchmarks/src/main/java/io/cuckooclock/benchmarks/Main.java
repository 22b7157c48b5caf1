package io.cuckooclock.benchmarks;

import io.cuckooclock.benchmarks.cluster.ClusterCommand;
import io.cuckooclock.benchmarks.costs.CostsCommand;
import io.cuckooclock.benchmarks.filters.FiltersCommand;
import io.cuckooclock.benchmarks.heap.HeapCommand;
import io.cuckooclock.benchmarks.loading.LoadingCommand;
import io.cuckooclock.benchmarks.replay.ReplayCommand;
import io.cuckooclock.benchmarks.speed.PairedCommand;
import io.cuckooclock.benchmarks.speed.SpeedCommand;
import io.cuckooclock.benchmarks.timers.TimersCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** What {@code benchmarks/run} starts. */
@Command(
    name = "benchmarks/run",
    description = "Measures CuckooClock beside its rivals.",
    subcommands = {
      SpeedCommand.class,
      PairedCommand.class,
      HeapCommand.class,
      LoadingCommand.class,
      ReplayCommand.class,
      CostsCommand.class,
      TimersCommand.class,
      FiltersCommand.class,
      ClusterCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    try {
      System.exit(commandLine().execute(args));
    } catch (OutOfMemoryError e) {
      System.err.printf(
          "A heap of %s MB is too small for this; give more, as in JAVA_OPTS=-Xmx8g, or ask for less%n",
          Runtime.getRuntime().maxMemory() >> 20);
      System.exit(CommandLine.ExitCode.SOFTWARE);
    }
  }

  /** Returns the parser with every subcommand, ready to execute. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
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
