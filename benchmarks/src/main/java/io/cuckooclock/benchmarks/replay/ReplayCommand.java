package io.cuckooclock.benchmarks.replay;

import io.cuckooclock.benchmarks.replay.Replayer.HitRates;
import io.cuckooclock.benchmarks.report.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows what a policy or a budget would buy on a trace. */
@Command(
    name = "replay",
    description = "Replays a trace through JCache and compares hit rates.",
    sortOptions = false)
public final class ReplayCommand implements Callable<Integer> {
  private static final int DEFAULT_SIZE = 100;

  @Parameters(
      paramLabel = "TRACE",
      arity = "1..*",
      description =
          "A file (plain, gzip or xz) with a key and an optional size in bytes on each line, or"
              + " one of library, zipf, loop, scan and recent. Or one or more files of several caches, with a cache, a key, a size and the microseconds of a miss on each line.")
  List<String> sources = List.of();

  @Option(
      names = "--entries",
      split = ",",
      paramLabel = "N",
      converter = Quantities.Entries.class,
      description = "Limits in entries (default: six, up to half of the trace's keys).")
  List<Long> entries = List.of();

  @Option(
      names = "--bytes",
      split = ",",
      paramLabel = "SIZE",
      converter = Quantities.Bytes.class,
      description = "Limits in bytes instead, such as 512KB,4MB.")
  List<Long> bytes = List.of();

  @Option(
      names = "--size",
      paramLabel = "BYTES",
      description = "With --bytes: the size of a request that states none (default: 100).")
  @Nullable Integer size;

  @Option(
      names = "--equal-heap",
      description = "With --bytes: measure the peers' bookkeeping and charge it, as ours is.")
  boolean equalHeap;

  @Option(
      names = "--caches",
      split = ",",
      paramLabel = "NAME",
      converter = ContenderName.class,
      description = "Any of ${COMPLETION-CANDIDATES} (default: the first seven).")
  List<Contender> contenders = List.of(Contender.values()).subList(0, 7);

  @Option(names = "--requests", paramLabel = "N", description = "Replay only the first N.")
  int requests = Integer.MAX_VALUE;

  @Mixin Output output = new Output();

  @Spec CommandSpec command;

  @Override
  public Integer call() throws IOException {
    checkOptions();
    Trace trace = load(sources.get(0));
    if (sources.size() > 1 || !trace.caches().isEmpty()) {
      replayMixes(trace);
      return 0;
    }
    checkSizes(trace);
    List<Long> limits = limits(trace);

    String unit = byBytes() ? "Bytes" : "Entries";
    var hits = new Results(unit, limits);
    var byteHits = new Results(unit, limits);
    List<Contender> chosen = contenders.stream().distinct().toList();
    String optimum;
    boolean oneSize;
    try (var progress = new Progress(notes(), (chosen.size() + 1) * limits.size())) {
      var replayer = new Replayer(trace, size == null ? DEFAULT_SIZE : size, progress::advance);
      oneSize = replayer.hasOneSize();
      for (Contender contender : chosen) {
        int surcharge = surcharge(contender);
        for (long limit : limits) {
          progress.start(contender + " at " + limit);
          HitRates rates = replay(replayer, contender, limit, surcharge);
          hits.add(contender.toString(), rates.requests());
          byteHits.add(contender.toString(), rates.bytes());
        }
      }
      optimum = addOptimum(hits, new Optimum(trace), limits, replayer, progress);
    }

    System.out.println("Hit rate (%)");
    output.write("replay", hits.table());
    if (byBytes() && !oneSize) {
      System.out.println("Hit rate by bytes (%)");
      output.write("replay-bytes", byteHits.table());
    }
    System.out.println("CSV: " + output.file("replay.csv"));
    output.write("replay", hits.chart(trace.name() + (equalHeap ? ", equal heap" : ""), optimum));
    return 0;
  }

  private Trace load(String source) throws IOException {
    notes().println("Reading the trace");
    Trace trace = Trace.load(source, requests);
    notes()
        .printf(Locale.ROOT, "%,d requests for %,d keys%n", trace.length(), trace.distinctKeys());
    return trace;
  }

  private void replayMixes(Trace first) throws IOException {
    List<Trace> traces = new ArrayList<>(List.of(first));
    for (String source : sources.subList(1, sources.size())) {
      traces.add(load(source));
    }
    if (traces.stream().anyMatch(trace -> trace.caches().isEmpty())) {
      throw new IllegalArgumentException(
          "Only traces of several caches can be given together; replay the others one at a time");
    }
    for (String option : List.of("--entries", "--size", "--equal-heap", "--caches")) {
      if (command.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new IllegalArgumentException(
            option
                + " is not for a trace of several caches, which share a budget; give --bytes or nothing");
      }
    }
    var report = new MixReport(output, notes());
    for (int i = 0; i < traces.size(); i++) {
      report.add(traces.get(i), bytes, traces.size() == 1 ? "replay" : "replay-" + (i + 1));
    }
    report.finish();
  }

  private void checkOptions() {
    if (byBytes() && !entries.isEmpty()) {
      throw new IllegalArgumentException("Give either --entries or --bytes, not both");
    }
    if (!byBytes() && (equalHeap || size != null)) {
      throw new IllegalArgumentException("--equal-heap and --size need --bytes");
    }
    if (requests < 1 || (size != null && size < 1)) {
      throw new IllegalArgumentException("--requests and --size must be at least 1");
    }
  }

  private boolean byBytes() {
    return !bytes.isEmpty();
  }

  private PrintWriter notes() {
    return command.commandLine().getErr();
  }

  /** Says how the sizes are taken, as the end of a key such as "user 7" reads as one too. */
  private void checkSizes(Trace trace) {
    OptionalLong withSize = trace.firstLineWithSize();
    OptionalLong withoutSize = trace.firstLineWithoutSize();
    if (!byBytes()) {
      withSize.ifPresent(
          line ->
              notes()
                  .println(
                      "Ignoring the sizes (first on line "
                          + line
                          + "), which only --bytes uses; quote the keys if these are part of them"));
    } else if (size == null && withSize.isEmpty()) {
      notes().println("The trace has no sizes: taking " + DEFAULT_SIZE + " bytes each (--size)");
    } else if (size == null && withoutSize.isPresent()) {
      // Such a trace is more likely damaged than meant to mix in a default.
      throw new IllegalArgumentException(
          "%s, line %s: no size, though line %s has one; add it, or give --size"
              .formatted(sources.get(0), withoutSize.getAsLong(), withSize.getAsLong()));
    }
  }

  private List<Long> limits(Trace trace) {
    List<Long> given = byBytes() ? bytes : entries;
    LongStream limits =
        given.isEmpty()
            ? LongStream.rangeClosed(1, 6).map(shift -> Math.max(1, trace.distinctKeys() >> shift))
            : given.stream().mapToLong(Long::longValue);
    return limits.sorted().distinct().boxed().toList();
  }

  private int surcharge(Contender contender) {
    if (!equalHeap || !contender.isPeer()) {
      return 0;
    }
    int bookkeeping = Replayer.bookkeepingBytes(contender);
    notes().printf("%n%s keeps %s bytes of its own for each entry%n", contender, bookkeeping);
    return bookkeeping;
  }

  private HitRates replay(Replayer replayer, Contender contender, long limit, int surcharge) {
    try {
      return byBytes()
          ? replayer.byBytes(contender, limit, surcharge)
          : replayer.byEntries(contender, limit);
    } catch (CacheException e) {
      throw new IllegalArgumentException(contender + " at " + limit + ": " + e.getMessage(), e);
    }
  }

  /** Adds the best that any cache could do, with no bookkeeping, and returns the name it has. */
  private String addOptimum(
      Results hits, Optimum optimum, List<Long> limits, Replayer replayer, Progress progress) {
    boolean exact = !byBytes() || (replayer.hasOneSize() && replayer.size(0) > 0);
    String name = exact ? "optimum" : "optimum (bound)";
    for (long limit : limits) {
      progress.start(name + " at " + limit);
      hits.add(
          name,
          exact
              ? optimum.byEntries(byBytes() ? limit / replayer.size(0) : limit)
              : optimum.boundByBytes(limit, replayer::size));
    }
    return name;
  }

  static final class ContenderName implements ITypeConverter<Contender> {
    @Override
    public Contender convert(String name) {
      return Contender.named(name);
    }
  }
}
