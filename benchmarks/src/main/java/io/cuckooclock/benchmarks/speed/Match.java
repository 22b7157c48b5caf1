package io.cuckooclock.benchmarks.speed;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.cuckooclock.benchmarks.report.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** One row against one other side, with the pairs measured so far. */
record Match(Section section, Row row, JmhTrial trial, Side other, List<Pair> pairs) {
  /** A line for each match, with both throughputs and every pair's ratio. */
  static Table inFull(List<Match> matches) {
    var table =
        new Table(
            "Section", "Workload", "Threads", "Against", "Ours", "Theirs", "Ratio", "Each pair");
    for (Match match : matches) {
      Pair median = Pair.median(match.pairs);
      table.add(
          match.section.word(),
          match.row.title(),
          match.row.threads(),
          match.other.title(),
          median.ours(),
          median.theirs(),
          median.ratio(),
          String.join(", ", match.ratios()));
    }
    return table;
  }

  /** For the manual: a line for each row of one section, and a column for each other side. */
  static Table inBrief(List<Match> matches) {
    List<String> others = matches.stream().map(match -> match.other.title()).distinct().toList();
    var header = new ArrayList<>(List.of("Workload", "Threads", "Million/s"));
    others.forEach(other -> header.add("× " + other));
    var table = new Table(header);
    matches.stream()
        .collect(groupingBy(Match::row, LinkedHashMap::new, toList()))
        .forEach(
            (row, ofRow) -> {
              Pair all =
                  Pair.median(ofRow.stream().flatMap(match -> match.pairs.stream()).toList());
              var line = new ArrayList<Object>(List.of(row.title(), row.threads(), all.ours()));
              others.forEach(other -> line.add(ratioTo(other, ofRow)));
              table.addRow(line);
            });
    return table;
  }

  private static String ratioTo(String other, List<Match> ofRow) {
    return ofRow.stream()
        .filter(match -> match.other.title().equals(other))
        .map(Match::medianAndRange)
        .findFirst()
        .orElse("-");
  }

  private String medianAndRange() {
    List<String> ratios = ratios();
    return "%s (%s–%s)"
        .formatted(
            Table.round(Pair.median(pairs).ratio()), ratios.get(0), ratios.get(ratios.size() - 1));
  }

  private List<String> ratios() {
    return pairs.stream().map(Pair::ratio).sorted().map(Table::round).toList();
  }
}
