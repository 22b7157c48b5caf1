package io.cuckooclock.hibernate;

import io.cuckooclock.transport.Transport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Links nodes in this JVM. A node hears itself at once, and the others when the test says so. */
public final class HeldTransport implements Transport {
  private static final Map<String, List<Member>> CHANNELS = new ConcurrentHashMap<>();

  @Override
  public Optional<Link> open(String uri, String channel, Receiver receiver) {
    var members = CHANNELS.computeIfAbsent(uri, unused -> new CopyOnWriteArrayList<>());
    var member = new Member(members, receiver, new ConcurrentLinkedQueue<>());
    members.add(member);
    return Optional.of(member);
  }

  /** Hands a node, counted in the order of their starts, all that has been sent to it. */
  static void deliver(String uri, int node) {
    Member member = CHANNELS.get(uri).get(node);
    for (byte[] message; (message = member.inbox.poll()) != null; ) {
      member.receiver.received(message);
    }
  }

  private record Member(List<Member> members, Receiver receiver, Queue<byte[]> inbox)
      implements Link {
    @Override
    public void connect() {}

    @Override
    public void publish(byte[] message) {
      members.stream()
          .filter(other -> other.receiver != receiver)
          .forEach(other -> other.inbox.add(message));
      receiver.received(message);
    }

    @Override
    public void close() {
      members.removeIf(member -> member.receiver == receiver);
    }
  }
}
