package io.cuckooclock.internal.eviction;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Drives each policy with every call that a budget makes, beside a plain list of its nodes. */
class PolicyModelTest {
  private final SplittableRandom random = new SplittableRandom(4);
  private final List<TestNode> nodes = new ArrayList<>();
  private long time;

  @ParameterizedTest
  @EnumSource
  void namesTheModelsVictimAndLosesNoNode(Eviction policy) {
    Evictor evictor = Evictor.create(policy, 1 << 20, true, TestNode.SIZES);
    for (int population : new int[] {1, 3, 300, 2, 150}) {
      for (int step = 0; step < 8_000; step++) {
        time++;
        if (nodes.size() < population) {
          add(evictor);
        } else if (random.nextInt(3) == 0) {
          evict(evictor, policy);
        } else {
          change(evictor, nodes.get(random.nextInt(nodes.size())));
        }
      }
    }
    while (!nodes.isEmpty()) {
      evict(evictor, policy);
    }
    assertThat(evictor.victim(1)).isNull();
    assertThat(evictor.bytes()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"RANDOM", "SOONEST_EXPIRY"})
  void addingAnArrivedNodeCostsNothingMore(Eviction policy) {
    Evictor evictor = Evictor.create(policy, 1 << 20, true, TestNode.SIZES);
    TestNode.admit(evictor, 0);
    for (int key = 1; key < 500; key++) {
      var node = new TestNode(key, 1);
      evictor.arrive(node, TestNode.keyHash(key), true);
      long charged = evictor.bytes();
      evictor.add(node);
      assertThat(evictor.bytes()).isEqualTo(charged);
    }
  }

  @Test
  void randomEvictsEveryNodeEquallyOften() {
    Evictor evictor = Evictor.create(Eviction.RANDOM, 200, false, TestNode.SIZES);
    int[] evictions = new int[200];
    IntStream.range(0, 200).forEach(key -> TestNode.admit(evictor, key));
    for (int round = 0; round < 200_000; round++) {
      int key = TestNode.evict(evictor).hash;
      evictions[key]++;
      TestNode.admit(evictor, key);
    }
    assertThat(IntStream.of(evictions)).allMatch(count -> count > 870 && count < 1_130);
  }

  @Test
  void soonestExpiryEvictsEternalNodesInTheOrderOfArrival() {
    Evictor evictor = Evictor.create(Eviction.SOONEST_EXPIRY, 200, false, TestNode.SIZES);
    IntStream.range(0, 200).forEach(key -> TestNode.admit(evictor, key));

    assertThat(IntStream.range(0, 200).map(unused -> TestNode.evict(evictor).hash)).isSorted();
  }

  private void add(Evictor evictor) {
    var node = new TestNode(random.nextInt(600), 1 + random.nextInt(1_000));
    node.deadline = random.nextInt(5) == 0 ? Long.MAX_VALUE : random.nextInt(100_000);
    if (random.nextInt(10) == 0) {
      node.setPolicyBits(random.nextInt(64)); // it was held out of the policy, and does not arrive
    } else {
      evictor.arrive(node, TestNode.keyHash(node.hash), random.nextInt(5) > 0);
    }
    node.lastUse = time;
    evictor.add(node);
    nodes.add(node);
  }

  private void change(Evictor evictor, TestNode node) {
    switch (random.nextInt(8)) {
      case 0 -> {
        evictor.remove(node);
        leave(node);
      }
      case 1 -> {
        int weight = 1 + random.nextInt(1_000);
        evictor.reweigh(node, weight);
        assertThat(node.weight()).isEqualTo(weight);
      }
      case 2 -> node.deadline = Math.max(node.deadline, random.nextInt(200_000));
      case 3 -> {
        node.deadline = Math.min(node.deadline, random.nextInt(100_000));
        evictor.reschedule(node);
      }
      default -> {
        node.uses++;
        node.lastUse = time;
        if (evictor.ordersByHits()) {
          evictor.touch(node);
        } else {
          node.markHit();
        }
      }
    }
  }

  private void evict(Evictor evictor, Eviction policy) {
    var victim = (TestNode) evictor.victim(random.nextInt(1_000));
    Comparator<TestNode> order =
        switch (policy) {
          case LRU -> comparingLong(node -> node.lastUse);
          case LFU ->
              Comparator.<TestNode>comparingLong(node -> node.uses)
                  .thenComparingLong(node -> node.lastUse);
          case SOONEST_EXPIRY -> comparingLong(node -> node.deadline);
          case CLOCK, RANDOM -> comparingLong(unused -> 0);
        };
    assertThat(order.compare(victim, Collections.min(nodes, order))).isZero();
    evictor.evict(victim, TestNode.keyHash(victim.hash));
    leave(victim);
  }

  private void leave(TestNode node) {
    assertThat(nodes.remove(node)).isTrue();
    assertThat(node.previous).isNull();
    assertThat(node.next).isNull();
  }
}
