package io.cuckooclock.valkey.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.cuckooclock.transport.Transport;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One connection that subscribes and one that publishes, as older servers and proxies allow nothing
 * else beside a subscription. When either fails, the receiver hears of it once and of nothing more.
 */
final class Session {
  /** A primary can become a replica without closing its connections. */
  private static final Duration ROLE_CHECK = Duration.ofSeconds(1);

  private final ServerAddress server;
  private final byte[] channel;
  private final Transport.Receiver receiver;
  private final AtomicBoolean ended = new AtomicBoolean();

  /** Those still being made too: one that opens after its time is up must be closed as well. */
  private final List<CompletionStage<? extends StatefulConnection<?, ?>>> connections =
      new ArrayList<>();

  private @Nullable StatefulRedisConnection<byte[], byte[]> publisher;
  private Future<?> lastPublished = CompletableFuture.completedFuture(0L);
  private long roleCheckedAt;

  Session(ServerAddress server, byte[] channel, Transport.Receiver receiver) {
    this.server = server;
    this.channel = channel;
    this.receiver = receiver;
  }

  void open(RedisClient client)
      throws IOException, ExecutionException, InterruptedException, TimeoutException {
    StatefulRedisPubSubConnection<byte[], byte[]> subscriber =
        adopt(client.connectPubSubAsync(ByteArrayCodec.INSTANCE, server.uri()));
    subscriber.addListener(
        new RedisPubSubAdapter<>() {
          @Override
          public void message(byte[] from, byte[] message) {
            if (!ended.get()) {
              receiver.received(message);
            }
          }
        });
    await(subscriber.async().subscribe(channel));
    publisher = adopt(client.connectAsync(ByteArrayCodec.INSTANCE, server.uri()));
    roleCheckedAt = System.nanoTime();
    if (await(ServerRole.isDeadEnd(publisher))) {
      throw new IOException(ServerRole.REPLICA);
    }
  }

  void publish(byte[] message) {
    if (publisher != null) {
      lastPublished =
          publisher
              .async()
              .publish(channel, message)
              .whenComplete(
                  (receivers, failure) -> {
                    if (failure != null) {
                      fail(server.explain(failure));
                    }
                  })
              .toCompletableFuture();
      checkRoleIfDue(publisher);
    }
  }

  /** Gives published messages, and then each connection, this long to end. */
  void close(Duration patience) {
    ended.set(true);
    awaitQuietly(lastPublished, patience);
    for (var opening : connections) {
      awaitQuietly(
          opening.thenCompose(StatefulConnection::closeAsync).toCompletableFuture(), patience);
    }
  }

  static void awaitQuietly(Future<?> step, Duration patience) {
    try {
      step.get(patience.toNanos(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      // Closing goes on regardless.
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It cannot fail.
  private void checkRoleIfDue(StatefulRedisConnection<byte[], byte[]> connection) {
    long now = System.nanoTime();
    if (now - roleCheckedAt >= ROLE_CHECK.toNanos()) {
      roleCheckedAt = now;
      ServerRole.isDeadEnd(connection)
          .thenAccept(
              deadEnd -> {
                if (deadEnd) {
                  fail(ServerRole.REPLICA);
                }
              });
    }
  }

  private <C extends StatefulConnection<?, ?>> C adopt(CompletionStage<C> opening)
      throws ExecutionException, InterruptedException, TimeoutException {
    connections.add(opening);
    C connection = await(opening);
    connection.addListener(
        new RedisConnectionStateListener() {
          @Override
          public void onRedisDisconnected(RedisChannelHandler<?, ?> handler) {
            fail("the connection was closed");
          }
        });
    return connection;
  }

  private <T> T await(CompletionStage<T> step)
      throws ExecutionException, InterruptedException, TimeoutException {
    return step.toCompletableFuture().get(server.uri().getTimeout().toNanos(), NANOSECONDS);
  }

  private void fail(String reason) {
    if (ended.compareAndSet(false, true)) {
      receiver.lost(reason);
    }
  }
}
