package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.speed.jmh.KeyKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to measure; a picocli mixin. An empty list means all. */
final class Selection {
  @Parameters(
      paramLabel = "SECTION",
      description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  private List<Section> sections = new ArrayList<>();

  @Option(
      names = {"-w", "--workloads"},
      split = ",",
      paramLabel = "NAME",
      description = "Only these rows, such as get, lifetime, mixed, churn, invoke or copy.")
  private List<String> workloads = new ArrayList<>();

  @Option(
      names = {"-k", "--keys"},
      split = ",",
      paramLabel = "KIND",
      description = "Only the rows with these of ${COMPLETION-CANDIDATES}.")
  private List<KeyKind> keyKinds = new ArrayList<>();

  @Option(
      names = {"-p", "--providers"},
      split = ",",
      paramLabel = "NAME",
      description = "Only these of ${COMPLETION-CANDIDATES}.")
  private List<Contender> contenders = new ArrayList<>();

  @Option(
      names = {"-t", "--threads"},
      split = ",",
      paramLabel = "N",
      description = "Only the rows with these thread counts.")
  private List<Integer> threads = new ArrayList<>();

  List<Section> sections() {
    return sections.isEmpty() ? List.of(Section.values()) : sections.stream().distinct().toList();
  }

  List<Row> rows(Plan plan, Section section) {
    return plan.rows(section).stream()
        .filter(row -> allows(workloads, row.workload()) && allows(keyKinds, row.trial().keyKind()))
        .filter(
            row ->
                threads.isEmpty()
                    ? section.usuallyRuns(row.threads())
                    : threads.contains(row.threads()))
        .filter(row -> !contenders(row).isEmpty())
        .toList();
  }

  List<Contender> contenders(Row row) {
    return row.contenders().stream().filter(contender -> allows(contenders, contender)).toList();
  }

  boolean namesContenders() {
    return !contenders.isEmpty();
  }

  /** Refuses a choice that would silently measure less than was asked for. */
  void validate(Plan plan) {
    List<Row> offered =
        sections().stream().flatMap(section -> plan.rows(section).stream()).toList();
    requireAmong("--workloads", workloads, offered.stream().map(Row::workload).toList());
    requireAmong("--threads", threads, offered.stream().map(Row::threads).toList());
    if (sections().stream().allMatch(section -> rows(plan, section).isEmpty())) {
      throw new IllegalArgumentException(
          "No row has these workloads, keys, providers and threads together; leave one option out");
    }
  }

  private static <T> void requireAmong(String option, List<T> chosen, List<T> offered) {
    for (T choice : chosen) {
      if (!offered.contains(choice)) {
        String choices =
            offered.stream().distinct().map(String::valueOf).collect(Collectors.joining(", "));
        throw new IllegalArgumentException(
            "%s: no row of these sections has \"%s\"; choose from %s"
                .formatted(option, choice, choices));
      }
    }
  }

  private static <T> boolean allows(List<T> chosen, T candidate) {
    return chosen.isEmpty() || chosen.contains(candidate);
  }
}
