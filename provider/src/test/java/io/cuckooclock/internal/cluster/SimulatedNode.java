package io.cuckooclock.internal.cluster;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.internal.hibernate.OpenWriters;
import io.cuckooclock.internal.jcache.CuckooCache;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;

/** A real protocol and real caches, with the network's clock and the caller's thread. */
final class SimulatedNode {
  final InvalidationProtocol protocol;
  final Wire up = new Wire();
  final Wire down = new Wire();

  /** The whole JVM stands still, while its messages queue up. */
  boolean paused;

  boolean sweeperStalled;

  private final long id;
  private final CacheManager manager;
  private boolean connected = true;
  private boolean woken;
  private long reviewedAt;

  /** One direction of a connection, which keeps its messages in order. */
  static final class Wire {
    private record Packet(long due, ByteBuffer bytes) {}

    private final Queue<Packet> packets = new ArrayDeque<>();

    /** In milliseconds. */
    long delay;

    double lossRate;

    void send(byte[] bytes, Network network) {
      if (network.random.nextDouble() >= lossRate) {
        packets.add(new Packet(network.now() + delay, ByteBuffer.wrap(bytes)));
      }
    }

    byte[] receive(long now) {
      return packets.isEmpty() || packets.peek().due() > now
          ? null
          : packets.remove().bytes().array();
    }

    void heal() {
      delay = 0;
      lossRate = 0;
    }
  }

  /** Its clocks start anywhere, and its monotonic one runs up to 0.03% fast or slow. */
  SimulatedNode(Network network, CacheManager manager) {
    long origin = network.random.nextLong();
    long nanosPerMilli = 1_000_000L + network.random.nextInt(-300, 300);
    long epoch = network.random.nextLong(1_000_000_000_000L, 1_500_000_000_000L);
    var timeline =
        new Timeline(() -> origin + network.now() * nanosPerMilli, () -> epoch + network.now());
    this.id = network.random.nextLong();
    this.manager = manager;
    this.protocol = new InvalidationProtocol(id, network.timing, timeline, () -> woken = true);
    protocol.greet();
  }

  <V> CuckooClockCache<Object, V> cache(
      String name, InvalidationMode mode, MutableConfiguration<Object, V> configuration) {
    var cache = (CuckooCache<Object, V>) manager.createCache(id + name, configuration);
    Cluster.attach(protocol, name, mode, cache.store(), new OpenWriters());
    return cache;
  }

  <V> CuckooClockCache<Object, V> cache(String name) {
    return cache(name, InvalidationMode.CHANGES, new MutableConfiguration<>());
  }

  boolean isConnected() {
    return connected;
  }

  /** Breaks the connection so that the node notices. What is under way is lost. */
  void disconnect() {
    connected = false;
    up.packets.clear();
    down.packets.clear();
    protocol.disconnected();
  }

  void heal() {
    paused = false;
    sweeperStalled = false;
    up.heal();
    down.heal();
    if (!connected) {
      connected = true;
      protocol.greet();
    }
  }

  /** Does what the transport's thread, the connection loop and the sweeper would do by now. */
  void work(Network network) {
    if (paused) {
      return;
    }
    for (byte[] bytes; (bytes = down.receive(network.now())) != null; ) {
      protocol.receive(bytes);
    }
    if (woken || 1000 * (network.now() - reviewedAt) >= network.timing.tick()) {
      woken = false;
      reviewedAt = network.now();
      protocol.review();
    }
    for (boolean more = !sweeperStalled; more; ) {
      more = protocol.sweep();
    }
    byte[] message = connected ? protocol.messageIfDue() : null;
    if (message != null) {
      up.send(message, network);
    }
  }
}
