package io.cuckooclock.internal.eviction;

import static io.cuckooclock.internal.eviction.TestNode.SIZES;
import static io.cuckooclock.internal.eviction.TestNode.keyHash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The clock policy's rules, one at a time, on a few nodes whose scores are given. */
class ClockRulesTest {
  private static final int IN_MAIN = 16;
  private static final int SECOND_CHANCE = 32;
  private static final int SURVIVED = 32;
  private static final int JUST_REJECTED = 8;

  private final ClockEvictor clock = new ClockEvictor(1000, false, SIZES);
  private int keys;

  @Test
  void aNewKeyStartsAtOneAndAReturningOneAtItsOldScorePlusThree() {
    clock.requireHistory();
    clock.history.record(keyHash(1), 2);
    clock.history.record(keyHash(2), 2 | JUST_REJECTED);

    assertThat(arrive(0, true).policyBits()).isEqualTo(1);
    assertThat(arrive(0, false).policyBits()).isEqualTo(IN_MAIN | 1);
    assertThat(arrive(1, true).policyBits()).isEqualTo(SECOND_CHANCE | 5);
    assertThat(arrive(2, false).policyBits()).isEqualTo(IN_MAIN | 5);
  }

  @Test
  void whileTheCacheFillsANodeThatProvedNothingEntersMainWithNoScore() {
    Node unproved = add(1, 1);
    Node proved = add(4, 1);
    Node hit = add(1, 1);
    hit.markHit();
    add(1, 1);

    assertThat(List.of(unproved, proved, hit))
        .extracting(Node::policyBits)
        .containsExactly(IN_MAIN, IN_MAIN | 4, IN_MAIN | 2);
  }

  @ParameterizedTest
  @CsvSource({
    "4, 1, 1, false",
    "5, 1, 1, true",
    "8, 4, 1, false",
    "9, 4, 1, true",
    "3, 1, 4, true"
  })
  void admissionGoesToTheHigherScorePerRootOfWeightAndTheVictimHasThreeMore(
      int score, int weight, int victimWeight, boolean candidateWins) {
    Node victim = add(IN_MAIN | 1, victimWeight);
    Node candidate = add(score, weight);

    assertThat(clock.victim(1)).isSameAs(candidateWins ? victim : candidate);

    assertThat(candidate.policyBits()).isEqualTo(candidateWins ? IN_MAIN | score : score);
    assertThat(victim.policyBits()).isEqualTo(IN_MAIN | 1 | (candidateWins ? 0 : SURVIVED));
  }

  @ParameterizedTest
  @CsvSource({"1, true, 6", "13, true, 15", "13, false, 12", "12, false, 12"})
  void theHandTurnsAHitIntoFivePointsAndTakesOneFromAnIdleHotNode(
      int score, boolean hit, int next) {
    Node node = add(IN_MAIN | score, 1);
    if (hit) {
      node.markHit();
    }

    clock.victim(1);

    assertThat(node.policyBits()).isEqualTo(IN_MAIN | next);
    assertThat(node.hit).isFalse();
  }

  @Test
  void theSearchNamesTheWeakestButStopsAtAnEasyNodeOfAverageWeight() {
    List<Node> main =
        IntStream.of(9, 7, 3, 0, 8).mapToObj(score -> add(IN_MAIN | score, 2)).toList();

    assertThat(TestNode.evict(clock)).isSameAs(main.get(2));
    assertThat(TestNode.evict(clock)).isSameAs(main.get(3));
    assertThat(TestNode.evict(clock)).isSameAs(main.get(1));
  }

  @Test
  void anEasyNodeThatIsLightDoesNotEndTheSearch() {
    add(IN_MAIN | 1, 1);
    Node heavy = add(IN_MAIN | 4, 100);

    assertThat(clock.victim(1)).isSameAs(heavy);
  }

  @ParameterizedTest
  @CsvSource({"1, none, true", "0, none, false", "1, hit, false", "1, removal, false"})
  void aSurvivingVictimFacesTheNextCandidate(int score, String meanwhile, boolean stands) {
    Node survivor = add(IN_MAIN | score, 1);
    IntStream.range(0, 40).forEach(i -> add(IN_MAIN | 9, 1));
    add(1, 1);
    TestNode.evict(clock);
    switch (meanwhile) {
      case "hit" -> survivor.markHit();
      case "removal" -> clock.remove(survivor);
      default -> {}
    }

    Node strong = add(6, 1);

    assertThat(clock.victim(1)).isSameAs(stands ? survivor : strong);
  }

  @ParameterizedTest
  @CsvSource({"4, 12", "5, 5", "17, 1", "28, 7"})
  void theHistoryKeepsThreeBitsOfScoreAndWhetherANewcomerWasRefused(int policyBits, int rank) {
    assertThat(clock.ghostRank(add(policyBits, 1))).isEqualTo(rank);
  }

  @Test
  void aHitOrASecondChanceGivesACandidateAnotherTurn() {
    widenWindow(10);
    Node hit = add(SECOND_CHANCE | 1, 1);
    hit.markHit();
    Node returned = add(SECOND_CHANCE | 4, 1);
    Node plain = add(1, 1);

    assertThat(clock.victim(100)).isSameAs(plain);

    assertThat(hit.policyBits()).isEqualTo(SECOND_CHANCE | 2);
    assertThat(returned.policyBits()).isEqualTo(4);
  }

  @Test
  void aWindowFullOfHitsOrSecondChancesCostsBoundedSteps() {
    widenWindow(20);
    List<Node> window = IntStream.range(0, 20).mapToObj(i -> add(SECOND_CHANCE | 4, 1)).toList();
    assertThat(clock.victim(100)).isSameAs(window.get(4));

    window.forEach(node -> node.setPolicyBits(1));
    window.forEach(Node::markHit);
    assertThat(clock.victim(100)).isSameAs(window.get(4 + 11));
  }

  @Test
  void eachEarlyReturnWidensTheWindowByTwoNodes() {
    widenWindow(10);

    assertThat(shareOnTrial()).isCloseTo(0.2, within(0.02));
  }

  @Test
  void eachHitOnASurvivingVictimNarrowsItByOne() {
    for (Node node : widenWindow(10).subList(0, 12)) {
      node.setPolicyBits(node.policyBits() | SURVIVED);
      node.markHit();
    }

    clock.victim(1);

    assertThat(shareOnTrial()).isCloseTo(0.08, within(0.02));
  }

  /** Fills main with 99 strong nodes, and has keys return just after they were refused. */
  private List<Node> widenWindow(int earlyReturns) {
    List<Node> main = IntStream.range(0, 99).mapToObj(i -> add(IN_MAIN | 9, 1)).toList();
    clock.requireHistory();
    for (int key = -earlyReturns; key < 0; key++) {
      clock.history.record(keyHash(key), 1 | JUST_REJECTED);
      arrive(key, true);
    }
    return main;
  }

  private double shareOnTrial() {
    List<Node> added = IntStream.range(0, 101).mapToObj(i -> add(1, 1)).toList();
    return added.stream().filter(node -> (node.policyBits() & IN_MAIN) == 0).count() / 200.0;
  }

  private Node arrive(int key, boolean adaptive) {
    var node = new TestNode(key, 1);
    clock.arrive(node, keyHash(key), adaptive);
    return node;
  }

  private Node add(int policyBits, int weight) {
    var node = new TestNode(keys++, weight);
    node.setPolicyBits(policyBits);
    clock.add(node);
    return node;
  }
}
