package io.cuckooclock.valkey.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.cuckooclock.transport.Transport;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.resource.ClientResources;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A Lettuce client and its present {@link Session}. Lettuce's own reconnection is off: the provider
 * also notices a server that is frozen, and must hear of every break in the subscription.
 */
final class ValkeyLink implements Transport.Link {
  private static final Duration CLOSING_TIME = Duration.ofSeconds(1);

  /** The fewest that Lettuce accepts. Each starts only when it is needed. */
  private static final int THREADS = 2;

  private final ServerAddress server;
  private final byte[] channel;
  private final Transport.Receiver receiver;

  /**
   * Made on the provider's thread, so that Netty's threads inherit nothing of the application's.
   */
  private @Nullable RedisClient client;

  private @Nullable Session session;

  ValkeyLink(ServerAddress server, String channel, Transport.Receiver receiver) {
    this.server = server;
    this.channel = channel.getBytes(UTF_8);
    this.receiver = receiver;
  }

  @Override
  public void connect() throws IOException, InterruptedException {
    endSession(Duration.ZERO);
    if (client == null) {
      client = newClient();
    }
    if (server.uri().isSsl()) {
      client.setOptions(
          client.getOptions().mutate().sslOptions(ClientCertificate.sslOptions()).build());
    }
    Session attempt = new Session(server, channel, receiver);
    try {
      attempt.open(client);
      session = attempt;
    } catch (ExecutionException | RuntimeException e) {
      // Without the cause, which may quote a command and its password.
      throw new IOException(server.explain(e));
    } catch (TimeoutException e) {
      throw new IOException("no answer within " + server.uri().getTimeout().toMillis() + "ms");
    } finally {
      if (session == null) {
        attempt.close(Duration.ZERO);
      }
    }
  }

  @Override
  public void publish(byte[] message) {
    if (session != null) {
      session.publish(message);
    }
  }

  @Override
  public void close() {
    endSession(CLOSING_TIME);
    if (client != null) {
      ClientResources resources = client.getResources();
      long millis = CLOSING_TIME.toMillis();
      Session.awaitQuietly(client.shutdownAsync(0, millis, MILLISECONDS), CLOSING_TIME);
      Session.awaitQuietly(resources.shutdown(0, millis, MILLISECONDS), CLOSING_TIME);
      client = null;
    }
  }

  private void endSession(Duration patience) {
    if (session != null) {
      session.close(patience);
      session = null;
    }
  }

  private RedisClient newClient() {
    ClientResources resources =
        ClientResources.builder()
            .ioThreadPoolSize(THREADS)
            .computationThreadPoolSize(THREADS)
            .threadFactoryProvider(pool -> new DefaultThreadFactory("cuckooclock-" + pool, true))
            // Names resolve as they do for the rest of the application.
            .addressResolverGroup(DefaultAddressResolverGroup.INSTANCE)
            .build();
    RedisClient created = RedisClient.create(resources);
    Duration timeout = server.uri().getTimeout().dividedBy(server.uri().getSentinels().size() + 1L);
    created.setOptions(
        ClientOptions.builder()
            .autoReconnect(false)
            .socketOptions(SocketOptions.builder().connectTimeout(timeout).build())
            // The provider times each message's round trip itself.
            .timeoutOptions(TimeoutOptions.create())
            .build());
    return created;
  }
}
