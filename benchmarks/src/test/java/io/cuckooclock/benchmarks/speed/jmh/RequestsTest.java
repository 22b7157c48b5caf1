package io.cuckooclock.benchmarks.speed.jmh;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RequestsTest {
  private final Requests requests = new Requests();

  @Test
  void popularityFollowsZipfWithExponentOne() {
    requests.workload = Workload.GET;
    requests.draw();

    List<Long> counts =
        Arrays.stream(requests.keys).collect(groupingBy(key -> key, counting())).values().stream()
            .sorted(Comparator.reverseOrder())
            .toList();
    double harmonic = IntStream.rangeClosed(1, Requests.KEYS).mapToDouble(rank -> 1.0 / rank).sum();
    for (int rank : List.of(1, 2, 10)) {
      assertThat((double) counts.get(rank - 1))
          .isCloseTo(requests.keys.length / harmonic / rank, withinPercentage(10));
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyRequestOfAHitWorkloadIsANewObjectEqualToAStoredKey(KeyKind kind) {
    requests.keyKind = kind;
    requests.workload = Workload.MIXED;
    requests.draw();
    var stored = new HashMap<Object, Object>();
    requests.forEachStoredKey((key, id) -> stored.put(key, key));

    assertThat(stored).hasSize(requests.capacity() / 2);
    assertThat(requests.keys)
        .allSatisfy(key -> assertThat(stored.get(key)).isEqualTo(key).isNotSameAs(key));
  }
}
