package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.jvm.ClassPath;
import io.cuckooclock.benchmarks.jvm.Fork;
import io.cuckooclock.benchmarks.speed.jmh.KeyKind;
import io.cuckooclock.benchmarks.speed.jmh.MapBenchmark;
import io.cuckooclock.benchmarks.speed.jmh.Turnstile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One fork of a JMH benchmark method; its figures are the medians of its iterations. */
record JmhTrial(Class<?> benchmark, String method, Map<String, String> parameters, Pace pace)
    implements Trial {
  private static final int ITERATIONS = 3;

  /** The time and the heap that a kind of benchmark needs. */
  enum Pace {
    USUAL(900, 600, "256m"),
    /** Writes, serialization and proxies give the compiler more to do. */
    DEEP(1_500, 600, "256m"),
    /** Eviction is the longest path: on two busy cores, compiling it takes up to 7 s. */
    EVICTING(5_400, 1_800, "256m"),
    LARGE(900, 600, "2g"),
    HIBERNATE(4_500, 1_200, "256m");

    private final int warmUpMillis;
    private final int measuredMillis;
    private final String heap;

    Pace(int warmUpMillis, int measuredMillis, String heap) {
      this.warmUpMillis = warmUpMillis;
      this.measuredMillis = measuredMillis;
      this.heap = heap;
    }

    /** On two cores, a second thread takes the compiler's core, and more threads take its share. */
    int warmUpMillis(int threads) {
      return warmUpMillis * Math.min(threads + 1, 4) / 2;
    }
  }

  @Override
  public Map<Metric, Double> run(Contender contender, int threads, Effort effort)
      throws RunnerException {
    var options = new OptionsBuilder();
    options
        .include(pattern(contender))
        .param("provider", contender.name())
        .threads(threads)
        .forks(1)
        .warmupIterations(ITERATIONS)
        .warmupTime(TimeValue.milliseconds(effort.millis(pace.warmUpMillis(threads) / ITERATIONS)))
        .measurementIterations(ITERATIONS)
        .measurementTime(TimeValue.milliseconds(effort.millis(pace.measuredMillis / ITERATIONS)))
        .timeUnit(TimeUnit.MICROSECONDS)
        .jvmArgs(effort.jvmOptions(fixedHeap(pace.heap)).toArray(String[]::new))
        .addProfiler(GCProfiler.class)
        .verbosity(effort.profilers.isEmpty() ? VerboseMode.SILENT : VerboseMode.NORMAL)
        .shouldFailOnError(true);
    parameters.forEach(options::param);
    effort.profilers.forEach(options::addProfiler);

    RunResult result = new Runner(options.build()).runSingle();
    Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
    return Map.of(
        Metric.THROUGHPUT,
        median(result.getPrimaryResult()),
        Metric.ALLOCATION,
        allocation == null ? Double.NaN : median(allocation));
  }

  @Override
  public KeyKind keyKind() {
    return KeyKind.valueOf(parameters.getOrDefault("keyKind", KeyKind.IDS.name()));
  }

  /** Starts a JVM that runs an iteration, on JMH's own loop, each time that it is asked. */
  Fork inTurns(Side side, int threads, long turns, Effort effort) {
    var jvm = new ArrayList<>(ClassPath.option(side.classPath()));
    jvm.addAll(effort.jvmOptions(fixedHeap(pace.heap)));
    // As JMH does for its own forks: rules for inlining, and blackholes that consume the results.
    CompilerHints.addCompilerHints(jvm);
    jvm.add("-Djmh.ignoreLock=true");

    var jmh = new ArrayList<Object>(List.of(pattern(side.contender()), "-t", threads));
    jmh.addAll(List.of("-p", "provider=" + side.contender().name()));
    parameters.forEach((name, value) -> jmh.addAll(List.of("-p", name + "=" + value)));
    jmh.addAll(List.of("-f", 0, "-wi", 0, "-i", turns, "-r", Pair.TURN_MILLIS + "ms", "-tu", "us"));
    jmh.addAll(List.of("-prof", Turnstile.class.getName(), "-v", "SILENT", "-foe", true));
    return Fork.start(org.openjdk.jmh.Main.class, jvm, jmh.toArray());
  }

  private String pattern(Contender contender) {
    Class<?> type = contender == Contender.MAP ? MapBenchmark.class : benchmark;
    return Pattern.quote(type.getName() + "." + method) + "$";
  }

  /** A heap that neither grows nor faults its pages in while the clock runs. */
  static List<String> fixedHeap(String size) {
    return List.of("-Xms" + size, "-Xmx" + size, "-XX:+AlwaysPreTouch");
  }

  private static double median(Result<?> result) {
    return result.getStatistics().getPercentile(50);
  }
}
