package io.cuckooclock.benchmarks.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.cuckooclock.benchmarks.Main;
import io.cuckooclock.benchmarks.jvm.Fork;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
  @TempDir Path directory;

  private final StringWriter errors = new StringWriter();

  @Test
  void writesTheTableAndTheChart() throws IOException {
    assertThat(replay("a\nb\nc\n".repeat(4), "--entries 3,2 --caches lru,cache2k")).isZero();

    List<String> csv = Files.readAllLines(directory.resolve("replay.csv"));
    assertThat(csv).hasSize(3).startsWith("Entries,lru,cache2k,optimum");
    assertThat(csv.get(1)).startsWith("2,0.00,").endsWith(",50.00");
    assertThat(csv.get(2)).isEqualTo("3,75.00,75.00,75.00");
    assertThat(directory.resolve("replay.svg")).content().contains("<svg", "stroke-dasharray");
  }

  @Test
  void withSizesClockBeatsCaffeineAndStaysUnderTheBound() throws IOException {
    Trace keys = Workload.ZIPF.generate(30_000);
    String trace =
        IntStream.range(0, keys.length())
            .mapToObj(at -> keys.key(at) + " " + (100 << (keys.key(at) % 11)))
            .collect(joining("\n"));

    assertThat(replay(trace, "--bytes 4MB --caches clock,caffeine,ehcache")).isZero();

    String[] row = Files.readAllLines(directory.resolve("replay.csv")).get(1).split(",", -1);
    assertThat(row[0]).isEqualTo("4194304");
    assertThat(Double.parseDouble(row[1]))
        .isStrictlyBetween(Double.parseDouble(row[2]), Double.parseDouble(row[4]));
    assertThat(row[3]).as("Ehcache takes no weights").isEmpty();
    assertThat(directory.resolve("replay-bytes.csv")).exists();
  }

  @Test
  void severalCachesShowWhereTheTimeGoesBesideTheBestSplit() throws IOException {
    var random = new SplittableRandom(1);
    // Each cache needs three quarters of the budget, and both use the same keys.
    String trace =
        "cache,key,size,cost\n"
            + IntStream.range(0, 40_000)
                .mapToObj(
                    at ->
                        (at % 4 == 0 ? "slow,%d,1500,50000" : "quick,%d,1500,100")
                            .formatted(random.nextInt(500)))
                .collect(joining("\n"));

    assertThat(replay(trace, "--bytes 1MB")).isZero();

    List<String> csv = Files.readAllLines(directory.resolve("replay.csv"));
    assertThat(csv)
        .hasSize(5)
        .startsWith("Bytes,Sharing,Misses (s),Time (%),All hits (%),slow,quick");
    assertThat(csv.get(1)).startsWith("1048576,optimize = hits,").contains(",100.0,");
    assertThat(Double.parseDouble(csv.get(2).split(",", -1)[3])).isLessThan(30);
    assertThat(csv.get(4)).startsWith("1048576,best static split,").contains(",95.00,");
    assertThat(directory.resolve("replay.svg")).content().contains("<svg");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a 1 10 5;a 2 10        | --bytes 1MB | line 2: expected a cache, a key, a size and a cost
      a 1 10 5;a 2 10 5ms    | --bytes 1MB | line 2: the cost "5ms" is not a whole number of microseconds
      cache key size cost_ms | --bytes 1MB | line 1: the size "size"
      a 1 10 5               | --entries 5 | --entries is not for a trace of several caches
      a 1 10 5               | --bytes 1KB | too small
      a 1 10 5               | library     | replay the others one at a time
      """)
  void explainsABadTraceOfSeveralCaches(String lines, String options, String message)
      throws IOException {
    assertThat(replay(lines.replace(';', '\n'), options)).isNotZero();

    assertThat(errors.toString()).contains(message).doesNotContain("\tat ");
  }

  @Test
  void saysWhenTheEndOfAKeyIsTakenForASize() throws IOException {
    assertThat(replay("home\nuser 1\nuser 2\n", "--caches lru")).isZero();

    assertThat(errors.toString()).contains("3 requests for 2 keys", "sizes (first on line 2)");
  }

  @Test
  void anUnusableDirectoryIsRefusedBeforeTheReplay() throws IOException {
    Path file = Files.createFile(directory.resolve("taken"));
    var command = Main.commandLine().setErr(new PrintWriter(errors));

    assertThat(command.execute("replay", "library", "--out", file + "/charts")).isNotZero();
    assertThat(errors.toString()).contains(file + " is not a directory").doesNotContain("Reading");
  }

  @Test
  void aTraceThatFillsTheHeapGetsAdvice() throws Exception {
    Path file = directory.resolve("keys.txt");
    Files.write(file, IntStream.range(0, 500_000).mapToObj(Integer::toString).toList());
    Process replay =
        Fork.command(Main.class, List.of("-Xmx16m"), "replay", file, "--out", directory).start();

    assertThat(replay.inputReader(UTF_8).lines()).last(STRING).contains("JAVA_OPTS=-Xmx");
    assertThat(replay.waitFor()).isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --bytes 1MB             | line 2: no size, though line 1 has one
          --bytes 1MB --entries 5 | either --entries or --bytes
          --bytes 1XB             | is not a size
          --bytes 64 --size 1     | 64 bytes is too small
          --entries 10,000        | is not a number from 1
          --caches lur            | is not one of [clock, Caffeine
          --equal-heap            | need --bytes
          --requests 0            | at least 1
          """)
  void explainsBadOptions(String options, String message) throws IOException {
    assertThat(replay("a 5\nb\n", options)).isNotZero();

    assertThat(errors.toString()).contains(message).doesNotContain("\tat ");
    assertThat(directory.resolve("replay.csv")).doesNotExist();
  }

  private int replay(String trace, String options) throws IOException {
    Path file = Files.writeString(directory.resolve("trace.txt"), trace);
    var words = new ArrayList<>(List.of("replay", file.toString(), "--out", directory.toString()));
    words.addAll(List.of(options.split(" ")));
    return Main.commandLine().setErr(new PrintWriter(errors)).execute(words.toArray(String[]::new));
  }
}
