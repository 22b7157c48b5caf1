package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.manager.Managers;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import javax.cache.CacheManager;

/** Simulated time in milliseconds, and a server that passes each message to all its nodes. */
final class Network implements AutoCloseable {
  static final long BOUND = 2000;
  static final long FORGET_AFTER = 10_000;

  private static final long STEP = 10;

  final Timing timing;
  final Random random;
  final Warnings warnings = new Warnings();
  final List<SimulatedNode> nodes = new ArrayList<>();

  private final CacheManager manager;
  private long now;

  Network(long seed) {
    this(seed, BOUND);
  }

  Network(long seed, long failureBound) {
    timing = new Timing(1000 * BOUND, 1000 * failureBound, 1000 * FORGET_AFTER);
    random = new Random(seed);
    manager =
        new Managers(new CuckooClockCachingProvider())
            .open(URI.create("simulation"), getClass().getClassLoader(), new Properties());
  }

  long now() {
    return now;
  }

  /** Starts a node, and lets the time pass that its start would take. */
  SimulatedNode join() {
    SimulatedNode node = new SimulatedNode(this, manager);
    nodes.add(node);
    pass(300);
    return node;
  }

  void leave(SimulatedNode node) {
    node.up.send(node.protocol.goodbye(), this);
    forward(node);
    nodes.remove(node);
  }

  /** Long enough for a message to get from one node to the others. */
  void settle() {
    pass(3 * STEP);
  }

  void pass(long millis) {
    for (long end = now + millis; now < end; ) {
      step();
    }
  }

  void step() {
    now += STEP;
    for (SimulatedNode node : nodes) {
      node.work(this);
      forward(node);
    }
  }

  @Override
  public void close() {
    manager.close();
    warnings.close();
  }

  private void forward(SimulatedNode sender) {
    for (byte[] bytes; (bytes = sender.up.receive(now)) != null; ) {
      for (SimulatedNode node : nodes) {
        if (node.isConnected()) {
          node.down.send(bytes, this);
        }
      }
    }
  }
}
