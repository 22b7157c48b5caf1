package io.cuckooclock.valkey.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisURI;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects. The tests with a server are in integration-tests/cluster. */
class ServerAddressTest {
  @ParameterizedTest
  @CsvSource({
    "redis://cache.example, cache.example, 6379, false",
    "REDIS://cache.example:7000/0, cache.example, 7000, false",
    "valkey://:pw@my_valkey:7000, my_valkey, 7000, false",
    "redis://user:p@ss@cache.example:7000, cache.example, 7000, false",
    "valkeys://[::1]:7000, [::1], 7000, true",
    "rediss://user:pw@cache.example, cache.example, 6379, true"
  })
  void readsWhatUsersWrite(String text, String host, int port, boolean tls) {
    RedisURI uri = parse(text).uri();
    assertThat(uri.getHost()).isEqualTo(host);
    assertThat(uri.getPort()).isEqualTo(port);
    assertThat(uri.isSsl()).isEqualTo(tls);
  }

  @Test
  void sharesTheTimeoutAmongSentinels() {
    RedisURI uri = parse("redis-sentinel://a.example:1,b.example:2?timeout=9s#shop").uri();
    assertThat(uri.getSentinelMasterId()).isEqualTo("shop");
    assertThat(uri.getSentinels())
        .extracting(RedisURI::getTimeout)
        .containsExactly(Duration.ofSeconds(3), Duration.ofSeconds(3));
  }

  @Test
  void givesTheSentinelsTheirOwnCredentials() {
    RedisURI uri =
        parse("redis-sentinel://:data@a.example?sentinelUsername=ann&sentinelPassword=w%26#shop")
            .uri();
    RedisCredentials credentials =
        uri.getSentinels()
            .get(0)
            .getCredentialsProviderAsync()
            .resolveCredentialsAsync()
            .toCompletableFuture()
            .join();
    assertThat(credentials.getUsername()).isEqualTo("ann");
    assertThat(credentials.getPassword()).containsExactly('w', '&');
  }

  @Test
  void leavesOtherSchemesToOtherTransports() {
    assertThat(ServerAddress.parse("nats://cache.example")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis://:hunter2^@cache.example",
        "redis://:hunter2%@cache.example",
        "redis://:hunter2/x@cache.example",
        "redis://hunter2#x@cache.example",
        "redis://hunter2?x@cache.example",
        "redis://user:hunter2",
        "redis://:hunter2@",
        "redis://:hunter2@cache.example:99999",
        "redis://:hunter2@my_valkey:99999",
        "redis://:hunter2@cache.example/first",
        "redis://:hunter2@a.example,b.example",
        "redis-sentinel://:hunter2@cache.example"
      })
  void refusesABadUriWithoutQuotingIt(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ServerAddress.parse(text))
        .withMessageContaining("write redis://USER:PASSWORD@HOST:PORT")
        .withMessageNotContaining("hunter2")
        .withNoCause();
  }

  @Test
  void takesPasswordsOutOfAServersAnswer() {
    ServerAddress server =
        parse("redis-sentinel://user:hunter%32@cache.example?sentinelPassword=w+tch#shop");
    Exception answer = new IllegalStateException("ERR unknown command AUTH hunter2 w+tch");
    assertThat(server.explain(new RuntimeException("Unable to connect", answer)))
        .isEqualTo("ERR unknown command AUTH *** ***");
  }

  @Test
  void leavesOutALongPasswordThatTheServerHasCutShort() {
    ServerAddress server = parse("redis://:" + "token".repeat(40) + "@cache.example");
    String answer = "ERR unknown command 'AUTH', with args beginning with: '" + "token".repeat(25);
    assertThat(server.explain(new IllegalStateException(answer)))
        .isEqualTo("ERR unknown command 'AUTH'");
  }

  private static ServerAddress parse(String text) {
    return ServerAddress.parse(text).orElseThrow();
  }
}
