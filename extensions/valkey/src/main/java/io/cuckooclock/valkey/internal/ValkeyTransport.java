package io.cuckooclock.valkey.internal;

import io.cuckooclock.transport.Transport;
import java.util.Optional;

/** The transport for Valkey and Redis. The provider finds it; applications never name it. */
public final class ValkeyTransport implements Transport {
  /** For {@link java.util.ServiceLoader}. */
  public ValkeyTransport() {}

  @Override
  public Optional<Link> open(String uri, String channel, Receiver receiver) {
    return ServerAddress.parse(uri).map(server -> new ValkeyLink(server, channel, receiver));
  }
}
