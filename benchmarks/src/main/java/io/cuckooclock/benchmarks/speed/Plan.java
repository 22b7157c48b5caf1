package io.cuckooclock.benchmarks.speed;

import static io.cuckooclock.benchmarks.speed.Contender.CACHE2K;
import static io.cuckooclock.benchmarks.speed.Contender.CUCKOOCLOCK;
import static io.cuckooclock.benchmarks.speed.Contender.MAP;
import static io.cuckooclock.benchmarks.speed.Contender.PROVIDERS;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.CHURN;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.COPY;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.GET;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.INSERT;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.INVOKE;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.LIFETIME;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.MIXED;
import static io.cuckooclock.benchmarks.speed.jmh.Workload.STORE;

import io.cuckooclock.benchmarks.jvm.LiveHeap;
import io.cuckooclock.benchmarks.speed.JmhTrial.Pace;
import io.cuckooclock.benchmarks.speed.jmh.CacheBenchmark;
import io.cuckooclock.benchmarks.speed.jmh.HibernateBenchmark;
import io.cuckooclock.benchmarks.speed.jmh.KeyKind;
import io.cuckooclock.benchmarks.speed.jmh.LibraryBenchmark;
import io.cuckooclock.benchmarks.speed.jmh.LibraryValue;
import io.cuckooclock.benchmarks.speed.jmh.SpringBenchmark;
import io.cuckooclock.benchmarks.speed.jmh.Value;
import io.cuckooclock.benchmarks.speed.jmh.Variant;
import io.cuckooclock.benchmarks.speed.jmh.Workload;
import io.cuckooclock.benchmarks.speed.probes.ExpiryDelay;
import io.cuckooclock.benchmarks.speed.probes.Footprint;
import io.cuckooclock.benchmarks.speed.probes.Growth;
import io.cuckooclock.benchmarks.speed.probes.MassExpiry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of each section. */
final class Plan {
  static final List<Integer> USUAL_THREADS = List.of(1, 2);
  static final int MANY_THREADS = 16;
  static final List<Workload> SCALED = List.of(GET, MIXED);

  private static final List<Workload> MAIN =
      List.of(GET, LIFETIME, Workload.FAST, MIXED, CHURN, INVOKE, COPY);
  private static final List<Workload> WEIGHED = List.of(GET, LIFETIME, MIXED, CHURN, INVOKE, COPY);
  private static final List<Workload> BASIC = List.of(GET, MIXED, CHURN, INVOKE);
  private static final List<Contender> OURS = List.of(CUCKOOCLOCK);

  private final Effort effort;

  Plan(Effort effort) {
    this.effort = effort;
  }

  List<Row> rows(Section section) {
    return switch (section) {
      case MAIN -> throughputs(MAIN, Variant.PLAIN, USUAL_THREADS);
      case KEYS -> withEachKindOfKey();
      case BYTES -> throughputs(WEIGHED, Variant.BYTES, USUAL_THREADS);
      case VALUES ->
          Stream.of(Value.values())
              .flatMap(value -> Stream.of(byValue(COPY, value), byValue(STORE, value)))
              .toList();
      case LIBRARIES -> Stream.of(LibraryValue.values()).map(Plan::hit).toList();
      case STATISTICS -> throughputs(BASIC, Variant.STATISTICS, USUAL_THREADS);
      case ACCESS -> throughputs(BASIC, Variant.AFTER_ACCESS, USUAL_THREADS);
      case THREADS -> throughputs(BASIC, Variant.PLAIN, List.of(MANY_THREADS));
      case COUNTING ->
          USUAL_THREADS.stream()
              .flatMap(threads -> Stream.of(counting(threads, false), counting(threads, true)))
              .toList();
      case LOCK ->
          List.of(ours(GET, 1), ours(INSERT, 1), ours(INSERT, 2), ours(INSERT, MANY_THREADS));
      case SCALING ->
          SCALED.stream()
              .flatMap(workload -> sizes().stream().map(size -> scaled(workload, size)))
              .toList();
      case HIBERNATE ->
          List.of(framework(HibernateBenchmark.class, "find", "find", 1, Pace.HIBERNATE));
      case SPRING ->
          List.of(
              framework(SpringBenchmark.class, "cacheable", "@Cacheable", 1, Pace.DEEP),
              framework(SpringBenchmark.class, "sync", "sync = true, one key", 2, Pace.DEEP));
      case FOOTPRINT ->
          List.of(
              footprint("eternal", "no expiry", false),
              footprint("lifetime", "with a lifetime", true));
      case PAUSES ->
          List.of(
              pauses("growth", "growing to %,d entries", Growth.class, 10_000_000),
              pauses("expiry", "%,d entries expiring at once", MassExpiry.class, 1_000_000));
      case EXPIRY -> List.of(expiryDelay());
      case STARTUP ->
          List.of(new Row("startup", "default configuration", 1, PROVIDERS, new StartUpTrial()));
    };
  }

  List<Integer> sizes() {
    return Stream.of(100_000, 1_000_000, 10_000_000).map(effort::entries).toList();
  }

  static Row scaled(Workload workload, int entries) {
    String title = String.format(Locale.ROOT, "%s, %,d entries", workload.title(), entries);
    var parameters = Map.of("workload", workload.name(), "uniformKeys", Integer.toString(entries));
    var trial = new JmhTrial(CacheBenchmark.class, workload.method(), parameters, Pace.LARGE);
    return new Row(word(workload), title, 1, List.of(CUCKOOCLOCK, MAP), trial);
  }

  static Row counting(int threads, boolean statistics) {
    Trial trial = trial(GET, statistics ? Variant.STATISTICS : Variant.PLAIN);
    return new Row(word(GET), statistics ? "get, with statistics" : "get", threads, OURS, trial);
  }

  static Row ours(Workload workload, int threads) {
    return new Row(word(workload), workload.title(), threads, OURS, trial(workload, Variant.PLAIN));
  }

  /** cache2k is the only peer that comes near in these workloads, as {@code main} shows. */
  private static List<Row> withEachKindOfKey() {
    var rows = new ArrayList<Row>();
    for (KeyKind kind : KeyKind.values()) {
      rows.add(keyed(GET, kind, 1));
    }
    for (Workload workload : List.of(Workload.FAST, MIXED, CHURN)) {
      for (KeyKind kind : List.of(KeyKind.IDS, KeyKind.STRINGS)) {
        for (int threads : workload == Workload.FAST ? List.of(1) : USUAL_THREADS) {
          rows.add(keyed(workload, kind, threads));
        }
      }
    }
    return rows;
  }

  private static Row keyed(Workload workload, KeyKind kind, int threads) {
    var parameters = Map.of("workload", workload.name(), "keyKind", kind.name());
    var trial = new JmhTrial(CacheBenchmark.class, workload.method(), parameters, pace(workload));
    List<Contender> contenders =
        workload == GET ? List.of(CUCKOOCLOCK, CACHE2K, MAP) : List.of(CUCKOOCLOCK, CACHE2K);
    return new Row(
        word(workload), workload.title() + ": " + kind.title(), threads, contenders, trial);
  }

  private static Row byValue(Workload workload, Value value) {
    var parameters = Map.of("workload", workload.name(), "value", value.name());
    var trial = new JmhTrial(CacheBenchmark.class, workload.method(), parameters, Pace.DEEP);
    return new Row(word(workload), workload.title() + ", " + value.title(), 1, OURS, trial);
  }

  private static Row hit(LibraryValue value) {
    var trial =
        new JmhTrial(LibraryBenchmark.class, "get", Map.of("value", value.name()), Pace.HIBERNATE);
    List<Contender> contenders = List.of(CUCKOOCLOCK, Contender.CAFFEINE, Contender.EHCACHE);
    return new Row(value.name().toLowerCase(Locale.ROOT), value.title(), 1, contenders, trial);
  }

  private static List<Row> throughputs(
      List<Workload> workloads, Variant variant, List<Integer> threadCounts) {
    var rows = new ArrayList<Row>();
    for (Workload workload : workloads) {
      boolean withMap =
          variant == Variant.PLAIN && workload.suitsMap() && !threadCounts.contains(MANY_THREADS);
      List<Contender> contenders = withMap ? List.of(Contender.values()) : PROVIDERS;
      for (int threads : threadCounts) {
        rows.add(
            new Row(
                word(workload), workload.title(), threads, contenders, trial(workload, variant)));
      }
    }
    return rows;
  }

  private static Pace pace(Workload workload) {
    return switch (workload) {
      case GET, LIFETIME, FAST -> Pace.USUAL;
      case MIXED, INVOKE, COPY, STORE -> Pace.DEEP;
      case CHURN, INSERT -> Pace.EVICTING;
    };
  }

  private static Trial trial(Workload workload, Variant variant) {
    var parameters = Map.of("workload", workload.name(), "variant", variant.name());
    return new JmhTrial(CacheBenchmark.class, workload.method(), parameters, pace(workload));
  }

  private static Row framework(
      Class<?> benchmark, String method, String title, int threads, Pace pace) {
    return new Row(
        method, title, threads, PROVIDERS, new JmhTrial(benchmark, method, Map.of(), pace));
  }

  private Row footprint(String word, String title, boolean expires) {
    List<Object> arguments = List.of(effort.entries(700_000), expires);
    var options = new ArrayList<>(LiveHeap.JVM_OPTIONS);
    // On a large machine the default heap would be too large for compressed references.
    options.addAll(List.of("-Xms1g", "-Xmx1g"));
    return new Row(
        word,
        title,
        1,
        PROVIDERS,
        new ProbeTrial(Footprint.class, options, arguments, List.of(Metric.FOOTPRINT)));
  }

  private Row pauses(String word, String title, Class<?> probe, int usualEntries) {
    int entries = effort.entries(usualEntries);
    var metrics = List.of(Metric.PUT_999TH, Metric.WORST_PUT, Metric.WORST_OWN_PUT);
    var options = JmhTrial.fixedHeap(entries > 1_000_000 ? "4g" : "1g");
    return new Row(
        word,
        String.format(Locale.ROOT, title, entries),
        1,
        PROVIDERS,
        new ProbeTrial(probe, options, List.of(entries), metrics));
  }

  private Row expiryDelay() {
    int entries = effort.entries(100_000);
    var metrics =
        List.of(Metric.EVENTS, Metric.MEDIAN_DELAY, Metric.DELAY_99TH, Metric.WORST_DELAY);
    var trial =
        new ProbeTrial(ExpiryDelay.class, JmhTrial.fixedHeap("1g"), List.of(entries), metrics);
    return new Row(
        "delay", String.format(Locale.ROOT, "%,d untouched entries", entries), 1, PROVIDERS, trial);
  }

  private static String word(Workload workload) {
    return workload.name().toLowerCase(Locale.ROOT);
  }
}
