package io.cuckooclock.transport;

import java.io.IOException;
import java.util.Optional;

/**
 * Carries opaque messages between the nodes of an application. Implementations are found by {@link
 * java.util.ServiceLoader}.
 *
 * <p>A transport may lose and delay messages: the provider notices, and also decides when to
 * reconnect. No exception or reason may hold a credential, as the provider logs them.
 */
public interface Transport {
  /**
   * Prepares a link to a channel, without touching the network.
   *
   * @param uri the setting {@code cuckooclock.invalidation.uri}
   * @return the link, or nothing if the URI's scheme belongs to another transport
   * @throws IllegalArgumentException if the scheme is this transport's, but the URI is not valid
   */
  Optional<Link> open(String uri, String channel, Receiver receiver);

  /** One node's way to the channel. The provider calls it from one thread at a time. */
  interface Link extends AutoCloseable {
    /**
     * Ends the present connection, if any, and makes one attempt of some seconds at a new one. When
     * it returns, the receiver gets every message on the channel, this link's own included.
     *
     * @throws IOException with a message that tells an operator why the attempt failed
     * @throws InterruptedException if the provider, which is closing, interrupts the thread
     */
    void connect() throws IOException, InterruptedException;

    /** Sends a message after those before it, without waiting for the network. */
    void publish(byte[] message);

    /** Waits briefly for published messages to leave, and frees everything. */
    @Override
    void close();
  }

  /** What a link reports to, from any thread. The provider implements it. */
  interface Receiver {
    /** Takes over a message. Each sender's messages should come in their order. */
    void received(byte[] message);

    /** Reports that the present connection has failed. */
    void lost(String reason);
  }
}
