package io.cuckooclock.internal.cluster;

import static io.cuckooclock.internal.cluster.Network.BOUND;
import static io.cuckooclock.internal.cluster.Network.FORGET_AFTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Usage.Invalidation.State;
import java.util.List;
import java.util.stream.IntStream;
import javax.cache.Cache;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.Item;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.SoftLockImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a survivor keeps through another node's trouble. It reads each key once a second. */
class FailureTest {
  private static final long MINUTE = 60_000;
  private static final int KEYS = 500;
  private static final String TIMESTAMPS = "default-update-timestamps-region";

  private Network network;
  private SimulatedNode survivor;
  private SimulatedNode other;
  private CuckooClockCache<Object, Object> cache;

  @AfterEach
  void close() {
    network.close();
  }

  @ParameterizedTest
  @EnumSource
  void aPauseCostsMissesOnlyWhileItLasts(Admission admission) {
    start(BOUND, admission);

    other.paused = true;
    assertThat(hitRates(3)).startsWith(1.0).endsWith(0.0);
    other.heal();
    network.pass(200);

    assertThat(hitRates(1)).containsOnly(1.0);
    assertThat(network.nodes).allMatch(node -> node.protocol.usage().resynchronizations() == 0);
  }

  @Test
  void whatIsChangedWhileEntriesAreHiddenDoesNotComeBack() {
    start(BOUND);
    Cache<Object, Object> theirs = other.cache("rows");
    other.up.delay = 2 * BOUND;
    theirs.remove(0);
    network.pass(BOUND);
    assertThat(survivor.protocol.isServing()).isFalse();

    cache.replace(1, "new");
    cache.remove(2, "old");
    assertThat(cache.get(3)).isNull();
    cache.put(3, "new");
    other.heal();
    network.pass(2 * BOUND);

    assertThat(IntStream.range(0, 5).mapToObj(cache::get))
        .containsExactly(null, null, null, "new", "old");
  }

  @Test
  void aNodeThatIsForgottenTakesAllEntriesWithIt() {
    start(BOUND);
    network.nodes.remove(other);

    network.pass(FORGET_AFTER + BOUND);

    assertThat(survivor.protocol.isServing()).isTrue();
    assertThat(cache.usage().entries()).isZero();
  }

  @Test
  void soDoesAWriterThatCameAndWentWhileTheServerLostAllMessages() {
    start(BOUND);
    survivor.down.lossRate = 1;
    SimulatedNode visitor = network.join();
    visitor.cache("rows").remove(0);
    network.leave(visitor);
    network.pass(BOUND);

    survivor.heal();
    network.pass(BOUND);

    assertThat(survivor.protocol.isServing()).isTrue();
    assertThat(cache.get(0)).isNull();
  }

  @Test
  void aNodeThatHasSaidGoodbyeStillCachesAndAnnouncesButIsNotMissed() {
    start(BOUND);
    Cache<Object, Object> theirs = other.cache("rows");
    theirs.remove(0);
    network.settle();

    other.protocol.leave();
    for (int key = 1; key < 5; key++) {
      network.pass(BOUND);
      theirs.remove(key);
    }
    network.settle();
    assertThat(other.protocol.isServing()).isTrue();
    network.nodes.remove(other);

    assertThat(hitRates(15)).startsWith(0.99).containsOnly(0.99, 1.0);
  }

  @Test
  void aClearHidesItsCacheAtOnceAndIsSweptBesideOthersASliceAtATime() {
    start(BOUND);
    CuckooClockCache<Object, Object> large = survivor.cache("large");
    Cache<Object, Object> small = survivor.cache("small");
    IntStream.range(0, 30_000).forEach(key -> large.putIfAbsent(key, "old"));
    survivor.sweeperStalled = true;

    other.cache("large").clear();
    other.cache("small").clear();
    network.settle();

    assertThat(large.usage().entries()).isEqualTo(30_000);
    assertThat(large.iterator().hasNext()).isFalse();
    assertThat(hitRates(3)).containsOnly(1.0);

    assertThat(survivor.protocol.sweep()).isTrue();
    assertThat(large.usage().entries()).isBetween(20_000L, 29_999L);
    assertThat(isCachedByALoad(small, 1)).isTrue();

    survivor.heal();
    network.settle();
    assertThat(large.usage().entries()).isZero();
    assertThat(isCachedByALoad(large, 1)).isTrue();
  }

  @Test
  void withASecondBoundAKilledNodeCostsAFewMissesForAMinute() {
    start(MINUTE);
    assertThat(survivor.protocol.usage().degraded()).isFalse();

    network.nodes.remove(other);

    assertThat(hitRates(70)).allMatch(rate -> rate > 0.9);
    assertThat(survivor.protocol.usage().state()).isEqualTo(State.IN_STEP);
    assertThat(survivor.protocol.usage().degraded()).isTrue();
    assertThat(hitRates(4)).endsWith(1.0);
    assertThat(survivor.protocol.usage().degraded()).isFalse();
  }

  @Test
  void soDoACrashLoopAndAServerThatIsDown() {
    start(MINUTE);
    for (int crash = 0; crash < 10; crash++) {
      network.nodes.remove(other);
      other = network.join();
      assertThat(hitRates(7)).allMatch(rate -> rate > 0.9);
    }

    network.nodes.forEach(SimulatedNode::disconnect);
    assertThat(hitRates(60)).allMatch(rate -> rate > 0.9);
    network.nodes.forEach(SimulatedNode::heal);
    assertThat(hitRates(10)).allMatch(rate -> rate > 0.9);
  }

  @Test
  void theChangesOfAShortOutageArriveAtItsEndAndThoseOfALongOneAreLeftToTheCursor() {
    start(MINUTE);
    Cache<Object, Object> theirs = other.cache("rows");
    for (int seconds : new int[] {3, 60}) {
      network.nodes.forEach(SimulatedNode::disconnect);
      hitRates(seconds);
      IntStream.range(0, KEYS / 2).forEach(theirs::remove);
      network.nodes.forEach(SimulatedNode::heal);
      network.settle();

      assertThat(hitRates(2).get(0)).isCloseTo(seconds == 3 ? 0.5 : 0.97, within(0.03));
    }
  }

  @Test
  void aPauseDegradesOnlyWhileItLasts() {
    start(MINUTE);
    other.paused = true;
    assertThat(hitRates(3)).allMatch(rate -> rate > 0.9);
    assertThat(survivor.protocol.usage().degraded()).isTrue();

    other.heal();
    network.pass(200);

    assertThat(survivor.protocol.usage().degraded()).isFalse();
  }

  @Test
  void aCursorThatFallsBehindHidesItsCacheUntilItHasCaughtUp() {
    start(MINUTE);
    survivor.sweeperStalled = true;
    survivor.disconnect();

    assertThat(hitRates(9)).startsWith(1.0, 1.0).endsWith(0.0);
    survivor.sweeperStalled = false;
    network.settle();

    assertThat(hitRates(1).get(0)).isBetween(0.7, 0.85);
  }

  @Test
  void aDegradedNodeRefusesAnOldLoad() {
    start(MINUTE);
    survivor.disconnect();
    assertThat(cache.get("slow")).isNull();
    network.pass(3000);
    assertThat(cache.get("quick")).isNull();
    network.pass(5000);

    cache.put("slow", "old");
    cache.put("quick", "old");

    assertThat(cache.containsKey("slow")).isFalse();
    assertThat(cache.containsKey("quick")).isTrue();
  }

  @Test
  void theCursorSparesLocksAndFences() {
    start(MINUTE);
    Cache<Object, Object> region = survivor.cache("region");
    var lock = new SoftLockImpl(1);
    region.put(1, lock);
    region.put(2, new SoftLockImpl(0));
    region.put(2, new Item("new", Long.MAX_VALUE - 1));
    survivor.disconnect();

    network.pass(MINUTE / 2);

    assertThat(region.get(1)).isSameAs(lock);
    assertThat(region.get(2)).isNull();
    // By the simulated wall clock its session has just begun, and by the fence's real one long ago.
    region.put(2, new Item("old", survivor.protocol.timeline.epochMillis() << 12));
    assertThat(region.get(2)).isNull();
  }

  @Test
  void aQueryResultAndWhatItWritesBackEndWithinTheBoundTogether() {
    start(MINUTE);
    Cache<Object, Long> tables = survivor.cache(TIMESTAMPS);
    Cache<Object, Object> region = survivor.cache("region");
    Timeline clock = survivor.protocol.timeline;
    long result = clock.epochMillis() << 12;
    long end = network.now() + MINUTE - BOUND;
    survivor.disconnect();

    network.pass(15_000);
    assertThat(tables.get("Book")).isNull();
    while (tables.get("Book") == null) {
      network.step();
    }
    assertThat(tables.get("Book")).isBetween(result - (1000 << 12), result + (1000 << 12));
    IntStream.range(0, KEYS).forEach(key -> region.put(key, new Item("", Long.MAX_VALUE - 1)));
    network.pass(end - network.now());

    assertThat(tables.get("Book")).isBetween(result, (clock.epochMillis() - 15_000) << 12);
    assertThat(region.iterator().hasNext()).isFalse();
  }

  private void start(long failureBound) {
    start(failureBound, Admission.ALWAYS);
  }

  private void start(long failureBound, Admission admission) {
    network = new Network(1, failureBound);
    survivor = network.join();
    other = network.join();
    var configuration = new CuckooClockConfiguration<Object, Object>().setAdmission(admission);
    cache = survivor.cache("rows", InvalidationMode.CHANGES, configuration);
    assertThat(hitRates(4)).endsWith(1.0);
  }

  private List<Double> hitRates(int seconds) {
    return IntStream.range(0, seconds).mapToObj(second -> readForASecond()).toList();
  }

  private double readForASecond() {
    int hits = 0;
    for (int key = 0; key < KEYS; key++) {
      if (cache.get(key) == null) {
        cache.put(key, "old");
      } else {
        hits++;
      }
      if ((key + 1) % (KEYS / 100) == 0) {
        network.step();
      }
    }
    return (double) hits / KEYS;
  }

  private static boolean isCachedByALoad(Cache<Object, Object> cache, Object key) {
    assertThat(cache.get(key)).isNull();
    cache.put(key, "new");
    return cache.containsKey(key);
  }
}
