package io.cuckooclock.compatibility.programs;

import io.cuckooclock.transport.Transport;
import java.util.Optional;

/** A user's own transport, on which a node hears only itself. */
public final class Loopback implements Transport {
  /** What the latest link was opened with. */
  static volatile String address = "";

  static volatile Receiver latestReceiver;

  @Override
  public Optional<Link> open(String uri, String channel, Receiver receiver) {
    if (!uri.startsWith("loopback://")) {
      return Optional.empty();
    }
    address = channel + " at " + uri;
    latestReceiver = receiver;
    return Optional.of(
        new Link() {
          @Override
          public void connect() {}

          @Override
          public void publish(byte[] message) {
            receiver.received(message);
          }

          @Override
          public void close() {}
        });
  }
}
