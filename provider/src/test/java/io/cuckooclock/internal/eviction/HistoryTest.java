package io.cuckooclock.internal.eviction;

import static io.cuckooclock.internal.eviction.TestNode.keyHash;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private static final int MIB = 1 << 20;
  private static final long ONE_PAGE = 33 * 1024;

  private final Evictor evictor = Evictor.create(Eviction.CLOCK, MIB, true, TestNode.SIZES);

  @Test
  void existsOnlyFromTheFirstEviction() {
    admit(0, 1_000);
    assertThat(evictor.bytes()).isZero();

    Node victim = TestNode.evict(evictor);

    assertThat(evictor.remembers(keyHash(victim.hash))).isTrue();
    assertThat(evictor.historySize()).isEqualTo(1);
  }

  @Test
  void followsTheEntriesInBoundedStepsAtAFewBytesEach() {
    List<TestNode> nodes = admit(0, 20_000);
    nodes.remove(TestNode.evict(evictor));
    long before = evictor.bytes();
    assertThat(before).isLessThan(ONE_PAGE);
    for (int key = 20_000; key < 200_000; key++) {
      nodes.add(TestNode.admit(evictor, key));
      before = checkStep(before, nodes.size());
    }
    assertThat(evictor.historyCapacity()).isGreaterThan(nodes.size());
    while (!nodes.isEmpty()) {
      evictor.remove(nodes.remove(nodes.size() - 1));
      before = checkStep(before, nodes.size());
    }
    assertThat(evictor.bytes()).isZero();
  }

  @Test
  void keepsItsMemoryAsItGrows() {
    admit(0, 1_000);
    int[] evicted = IntStream.range(0, 200).map(unused -> TestNode.evict(evictor).hash).toArray();
    long slots = evictor.historyCapacity();

    admit(1_000, 9_000);

    assertThat(evictor.historyCapacity()).isGreaterThanOrEqualTo(4 * slots);
    // A newcomer may, rarely, take a fingerprint that only looks like its own.
    assertThat(IntStream.of(evicted).filter(key -> evictor.remembers(keyHash(key))))
        .hasSizeGreaterThan(195);
  }

  @Test
  void aRequiredHistoryStaysWithinATwentiethOfTheBudget() {
    evictor.requireHistory();
    assertThat(evictor.bytes()).isBetween(MIB / 60L, MIB / 20L);
    assertThat(evictor.sight(keyHash(1))).isFalse();
    evictor.remove(TestNode.admit(evictor, 2));

    evictor.resize(MIB / 16);

    assertThat(evictor.bytes()).isBetween(MIB / 16 / 100L, MIB / 16 / 20L);
    assertThat(evictor.sight(keyHash(1))).isTrue();
    evictor.forget(keyHash(1));
    assertThat(evictor.remembers(keyHash(1))).isFalse();
  }

  private long checkStep(long before, int entries) {
    long bytes = evictor.bytes();
    if (Math.abs(bytes - before) > ONE_PAGE || (entries > 5_000 && bytes > 6.5 * entries)) {
      throw new AssertionError(before + " bytes became " + bytes + " at " + entries + " entries");
    }
    return bytes;
  }

  private List<TestNode> admit(int from, int to) {
    var nodes = new ArrayList<TestNode>();
    IntStream.range(from, to).forEach(key -> nodes.add(TestNode.admit(evictor, key)));
    return nodes;
  }
}
