package io.cuckooclock.internal.cluster;

import static io.cuckooclock.internal.cluster.Network.BOUND;
import static io.cuckooclock.internal.cluster.Network.FORGET_AFTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import javax.cache.Cache;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Four nodes read and change a database while their links delay, lose and break, and they pause,
 * crash and restart. Every hit is checked against the bound, and after each failure all must cache
 * again. With a second bound, that one applies unless both the writer and the reader are healthy.
 */
class SimulationTest {
  private static final int NODES = 4;
  private static final int EPISODES = 5;

  /** Shorter than most failures, and than the slowest loads. */
  private static final long SECOND_BOUND = 2 * BOUND;

  /** Two with one hash code, and two that need the index. */
  private static final List<Object> KEYS =
      List.of(1L, 2L, 3L, "Aa", "BB", DayOfWeek.MONDAY, List.of(DayOfWeek.FRIDAY, 7));

  /** A slow call's last step. */
  private record Call(long endsAt, Runnable end) {}

  /**
   * An application has one call for a key at a time, as its own races are no other node's doing.
   */
  private record Application(
      SimulatedNode node, Cache<Object, Integer> cache, Map<Object, Call> calls) {}

  /** That a version was written to a cache, from when on the bound runs. */
  private record Announcement(long time, int version, SimulatedNode writer) {}

  private final Map<Object, Integer> database = new HashMap<>();
  private final Map<Object, List<Announcement>> announcements = new HashMap<>();
  private final Map<SimulatedNode, Application> applications = new LinkedHashMap<>();
  private final Map<SimulatedNode, Long> healthySince = new HashMap<>();
  private long failureBound;
  private Network network;
  private Random random;
  private int hits;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("simulations", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noHitIsStalerThanTheBoundAndAllNodesRecover(long seed) {
    simulate(seed, BOUND);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void norThanTheSecondBoundWhereNodesServeThroughFailures(long seed) {
    simulate(seed, SECOND_BOUND);
  }

  private void simulate(long seed, long boundInFailure) {
    failureBound = boundInFailure;
    try (Network simulated = new Network(seed, failureBound)) {
      network = simulated;
      random = network.random;
      for (Object key : KEYS) {
        database.put(key, 0);
        announcements.put(key, new ArrayList<>());
      }
      for (int episode = 0; episode < EPISODES; episode++) {
        while (network.nodes.size() < NODES) {
          SimulatedNode node = network.join();
          applications.put(node, new Application(node, node.cache("rows"), new LinkedHashMap<>()));
          healthySince.put(node, network.now());
        }
        hits = 0;
        run(3 * BOUND, () -> {});
        assertThat(hits).isPositive();

        disturb();
        network.nodes.forEach(SimulatedNode::heal);
        run(FORGET_AFTER + 3 * BOUND + failureBound, () -> {});
        assertThat(network.nodes).allMatch(node -> node.protocol.isInStep());
        assertThat(network.nodes).noneMatch(node -> node.protocol.isDegraded());
        healthySince.replaceAll((node, since) -> Math.min(since, network.now()));
      }
    }
  }

  /** Only an outage of the server may last longer than the nodes remember each other. */
  private void disturb() {
    if (random.nextInt(8) == 0) {
      healthySince.replaceAll((node, since) -> Long.MAX_VALUE);
      network.nodes.forEach(SimulatedNode::disconnect);
      run(random.nextLong(3 * FORGET_AFTER), () -> {});
      for (SimulatedNode node : network.nodes) {
        node.heal();
        run(random.nextLong(BOUND), () -> {});
      }
      return;
    }
    if (random.nextInt(8) == 0) {
      // It says goodbye as its JVM begins to end, and its shutdown hooks go on writing.
      SimulatedNode ending = anyNode();
      ending.protocol.leave();
      run(random.nextLong(3 * BOUND), () -> {});
      network.leave(ending);
      applications.remove(ending);
      return;
    }
    List<Runnable> faults = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      faults.add(fault(anyNode()));
      run(random.nextLong(FORGET_AFTER / 4), () -> faults.forEach(Runnable::run));
    }
    run(random.nextLong(BOUND), () -> faults.forEach(Runnable::run));
  }

  /** Starts a fault, and returns what it does on each step. */
  private Runnable fault(SimulatedNode node) {
    SimulatedNode.Wire wire = random.nextBoolean() ? node.up : node.down;
    healthySince.put(node, Long.MAX_VALUE);
    switch (random.nextInt(9)) {
      case 0 -> wire.lossRate = 1;
      case 1 -> wire.lossRate = 0.3;
      case 2 -> wire.delay = random.nextLong(2 * BOUND);
      case 3 -> node.disconnect();
      case 4 -> {
        network.nodes.remove(node);
        applications.remove(node);
        healthySince.remove(node);
      }
      case 5 -> {
        network.leave(node);
        applications.remove(node);
        healthySince.remove(node);
      }
      case 6 -> node.paused = true;
      case 7 -> node.sweeperStalled = true;
      default -> {
        return () -> wire.delay = Math.min(wire.delay + 10, 2 * BOUND);
      }
    }
    return () -> {};
  }

  private void run(long millis, Runnable eachStep) {
    for (long end = network.now() + millis; network.now() < end; ) {
      eachStep.run();
      network.step();
      applications.values().forEach(this::act);
    }
  }

  private void act(Application application) {
    if (application.node().paused) {
      return;
    }
    Object key = KEYS.get(random.nextInt(KEYS.size()));
    Call call = application.calls().get(key);
    if (call == null) {
      begin(application, key);
    } else if (call.endsAt() <= network.now()) {
      application.calls().remove(key).end().run();
    }
  }

  private void begin(Application application, Object key) {
    Cache<Object, Integer> cache = application.cache();
    if (random.nextInt(400) == 0) {
      int version = database.merge(key, 1, Integer::sum);
      Runnable write =
          switch (random.nextInt(9)) {
            case 0 -> cache::clear;
            case 1, 2, 3, 4 -> () -> cache.remove(key);
            default -> () -> cache.put(key, version);
          };
      Runnable end =
          () -> {
            write.run();
            announcements
                .get(key)
                .add(new Announcement(network.now(), version, application.node()));
          };
      application.calls().put(key, new Call(network.now() + random.nextLong(BOUND / 4), end));
      return;
    }
    Integer cached = cache.get(key);
    if (cached == null) {
      int loaded = database.get(key);
      long slowness = random.nextLong(random.nextInt(10) == 0 ? 3 * BOUND : 100);
      application
          .calls()
          .put(key, new Call(network.now() + slowness, () -> cache.put(key, loaded)));
    } else {
      check(application.node(), key, cached);
    }
  }

  private void check(SimulatedNode reader, Object key, int served) {
    hits++;
    for (Announcement newer : announcements.get(key)) {
      boolean healthy = isHealthySince(reader, newer) && isHealthySince(newer.writer(), newer);
      long bound = healthy ? BOUND : failureBound;
      if (newer.version() > served && network.now() - newer.time() > bound) {
        fail("At %d ms, %s was served in version %d despite %s", network.now(), key, served, newer);
      }
    }
  }

  private boolean isHealthySince(SimulatedNode node, Announcement announcement) {
    return healthySince.getOrDefault(node, Long.MAX_VALUE) <= announcement.time();
  }

  private SimulatedNode anyNode() {
    return network.nodes.get(random.nextInt(network.nodes.size()));
  }
}
