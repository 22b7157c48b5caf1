package io.cuckooclock.internal.eviction;

import static io.cuckooclock.internal.eviction.TestNode.SIZES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sums that the budget takes on trust: weights, and the bytes of the policies' structures. */
class BookkeepingTest {
  @Test
  void aQueueAndARingFollowTheWeightsOfTheirNodes() {
    var queue = new NodeQueue();
    var ring = new Ring();
    Node leaving = new TestNode(1, 10);
    Node queued = new TestNode(2, 5);
    Node ringed = new TestNode(3, 5);
    queue.add(leaving);
    queue.add(queued);
    ring.add(ringed);

    queue.reweigh(queued, 7);
    ring.reweigh(ringed, 7);
    queue.remove(leaving);

    assertThat(queue.size()).isOne();
    assertThat(List.of(queue.weight(), ring.weight())).containsOnly(7L);
  }

  @Test
  void aNodesPackedFieldsLeaveEachOtherAlone() {
    var node = new Node(0);

    node.setPolicyBits(0b101_010);
    node.setState(3);
    node.setAccount(65_535);

    assertThat(List.of(node.policyBits(), node.state(), node.account()))
        .containsExactly(0b101_010, 3, 65_535);
    assertThat(node.deadline()).isEqualTo(Long.MAX_VALUE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anArrayIsChargedByThePageAndKeepsHalfAPageOfSlack(boolean keyed) {
    long page = 40 + SIZES.array(Node.class, 64) + (keyed ? SIZES.array(long.class, 64) : 0);
    var array = new NodeArray(keyed, SIZES);
    IntStream.range(0, 65).forEach(key -> array.add(new TestNode(key, 1), key));

    while (array.size() >= 32) {
      assertThat(array.bytes()).isEqualTo(2 * page + SIZES.array(Object.class, 2));
      array.remove(array.get(0));
    }

    assertThat(array.bytes()).isEqualTo(page + SIZES.array(Object.class, 1));
  }

  @Test
  void lfuIsChargedATicketForEachNodeAndATierForEachCountAndForThoseOfTheNextNode() {
    long ticket = 40;
    long tier = 80;
    var lfu = new LfuEvictor(100, false, SIZES);
    List<TestNode> nodes = List.of(TestNode.admit(lfu, 1), TestNode.admit(lfu, 2));
    assertThat(lfu.size()).isEqualTo(2);
    assertThat(lfu.structureBytes()).isEqualTo(3 * ticket + tier);

    nodes.forEach(lfu::touch);
    assertThat(lfu.structureBytes()).isEqualTo(3 * ticket + 2 * tier);
    lfu.touch(nodes.get(0));
    assertThat(lfu.structureBytes()).isEqualTo(3 * ticket + 3 * tier);
  }
}
