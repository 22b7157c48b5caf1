package io.cuckooclock.valkey.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.CommandType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether a server is a replica. One returns a node's own messages, so all seems well, but it
 * passes none to its primary. In Cluster mode it does. The question is {@code HELLO}, which unlike
 * {@code ROLE} needs no permission.
 */
final class ServerRole {
  static final String REPLICA =
      "the server is a replica, which passes no message on to other servers; point"
          + " cuckooclock.invalidation.uri at the primary, or at the sentinels";

  private ServerRole() {}

  /** Answers false for an old server or a proxy that does not know the command. */
  static CompletionStage<Boolean> isDeadEnd(StatefulRedisConnection<byte[], byte[]> connection) {
    return connection
        .async()
        .dispatch(CommandType.HELLO, new Words())
        .handle(
            (words, failure) ->
                failure == null
                    && says(words, "role", "replica")
                    && !says(words, "mode", "cluster"));
  }

  private static boolean says(List<String> words, String field, String value) {
    return Collections.indexOfSubList(words, List.of(field, value)) >= 0;
  }

  /** The strings of a reply, which is a map or a list by the protocol's version. */
  private static final class Words extends CommandOutput<byte[], byte[], List<String>> {
    Words() {
      super(ByteArrayCodec.INSTANCE, new ArrayList<>());
    }

    @Override
    public void set(@Nullable ByteBuffer bytes) {
      if (bytes != null) {
        output.add(UTF_8.decode(bytes).toString());
      }
    }

    @Override
    public void set(long number) {}
  }
}
