package io.cuckooclock.benchmarks.speed;

import static io.cuckooclock.benchmarks.speed.Contender.CACHE2K;
import static io.cuckooclock.benchmarks.speed.Contender.CAFFEINE;
import static io.cuckooclock.benchmarks.speed.Contender.CUCKOOCLOCK;
import static io.cuckooclock.benchmarks.speed.Contender.MAP;
import static io.cuckooclock.benchmarks.speed.Metric.THROUGHPUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.cuckooclock.benchmarks.speed.Results.Sample;
import io.cuckooclock.benchmarks.speed.jmh.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** From saved samples to the manual's page, with made-up figures. */
class ReportTest {
  private final Plan plan = new Plan(new Effort());
  private final Row get = plan.rows(Section.MAIN).get(0);

  @TempDir Path directory;
  private Path file;
  private Results results;

  @BeforeEach
  void open() throws IOException {
    file = directory.resolve("results.csv");
    results = new Results(file);
  }

  @Test
  void comparesOurMedianWithTheFastestPeerButNotWithTheMap() throws IOException {
    save("a", Section.MAIN, get, CUCKOOCLOCK, 90, 10, 60);
    save("a", Section.MAIN, get, CAFFEINE, 20);
    save("a", Section.MAIN, get, CACHE2K, 30, 50);
    save("a", Section.MAIN, get, MAP, 100);

    assertThat(publish(Section.MAIN))
        .contains("| get | 1 | 60.0 | 20.0 | 40.0 | 100 | 1.50 |", "10.0 to 90.0");
  }

  @Test
  void aLaterRunReplacesOnlyWhatItMeasured() throws IOException {
    for (Contender contender : get.contenders()) {
      save("a", Section.MAIN, get, contender, 1, 2, 3);
    }
    assertThat(results.isFromOneRun(Section.MAIN, get)).isTrue();

    save("b", Section.MAIN, get, CUCKOOCLOCK, 7);

    var reread = new Results(file);
    assertThat(reread.forks(Section.MAIN, get, CUCKOOCLOCK, THROUGHPUT)).containsExactly(7);
    assertThat(reread.forks(Section.MAIN, get, CACHE2K, THROUGHPUT)).containsExactly(1, 2, 3);
    assertThat(reread.isFromOneRun(Section.MAIN, get)).isFalse();
  }

  @Test
  void worksOutTheLockFromTheSlowerContendedRate() throws IOException {
    save("a", Section.LOCK, Plan.ours(Workload.GET, 1), CUCKOOCLOCK, 100);
    save("a", Section.LOCK, Plan.ours(Workload.INSERT, 1), CUCKOOCLOCK, 5);
    save("a", Section.LOCK, Plan.ours(Workload.INSERT, 2), CUCKOOCLOCK, 4);
    save("a", Section.LOCK, Plan.ours(Workload.INSERT, 16), CUCKOOCLOCK, 3);

    // At 5% misses a request takes 10 ns + 5% of 200 ns.
    assertThat(publish(Section.LOCK)).contains("| 5 | 1,600 | 60.0 | 1.2 |");
  }

  @ParameterizedTest
  @EnumSource
  void eachSectionCanBePublished(Section section) throws IOException {
    for (Row row : plan.rows(section)) {
      for (Contender contender : row.contenders()) {
        results.replace(
            Arrays.stream(Metric.values())
                .map(
                    metric ->
                        new Sample(
                            "a", section, row.title(), row.threads(), contender, metric, 1e6 / 81))
                .toList());
      }
    }

    assertThat(publish(section)).contains(section == Section.SCALING ? "| 0.0810 |" : "| 12,346 |");
  }

  @Test
  void namesTheLineOfADamagedFile() throws IOException {
    save("a", Section.MAIN, get, CUCKOOCLOCK, 1);
    Files.writeString(file, "a,MAIN,get\n", StandardOpenOption.APPEND);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Results(file))
        .withMessageContaining("line 3");
  }

  private void save(String run, Section section, Row row, Contender contender, double... forks)
      throws IOException {
    List<Sample> samples =
        Arrays.stream(forks)
            .mapToObj(
                value ->
                    new Sample(
                        run, section, row.title(), row.threads(), contender, THROUGHPUT, value))
            .toList();
    results.replace(samples);
  }

  private String publish(Section section) throws IOException {
    Path page = Files.copy(Path.of("../docs/performance.md"), directory.resolve("performance.md"));
    new Report(section, plan, results).publish(page);
    return Files.readString(page);
  }
}
