package io.cuckooclock.operating;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.transport.Transport;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;

/** On Netty. */
public class WebFluxEndpointTest extends EndpointCases {
  /** A server that is never there. */
  public static final class Unreachable implements Transport, Transport.Link {
    @Override
    public Optional<Link> open(String uri, String channel, Receiver receiver) {
      return uri.startsWith("unreachable:") ? Optional.of(this) : Optional.empty();
    }

    @Override
    public void connect() throws IOException {
      throw new IOException("it is down");
    }

    @Override
    public void publish(byte[] message) {}

    @Override
    public void close() {}
  }

  @Override
  Served start(String... arguments) {
    return new Served(
        WebApplicationType.REACTIVE,
        Stream.concat(Stream.of(arguments), Stream.of(Served.WITHOUT_A_DATABASE))
            .toArray(String[]::new));
  }

  @Test
  void aNodeThatIsOutOfStepIsUpAndHidesItsPasswordAndMayBeReadOnly() {
    try (Served cold =
        start(
            EXPOSED,
            "--management.endpoint.health.show-details=always",
            "--management.endpoint.cuckooclock.access=read-only",
            "--cuckooclock.invalidation.uri=unreachable://user:secret@host?token=a@secret")) {
      cold.context.getBean(CuckooClockManager.class).createCache("a", new MutableConfiguration<>());

      assertThat(cold.get("/health")).containsEntry("status", "UP");
      assertThat(cold.get("/health", "components", "cuckooclock", "details"))
          .containsEntry("invalidationState", "OUT_OF_STEP");
      assertThat(cold.send("GET", "/cuckooclock").body())
          .contains("OUT_OF_STEP", "unreachable://***")
          .doesNotContain("secret");
      assertThat(cold.send("DELETE", "/cuckooclock/a").statusCode()).isIn(404, 405);
      assertThat(cold.send("POST", "/cuckooclock", "*/*", "{\"budget\": \"1MB\"}").statusCode())
          .isEqualTo(405);
    }
  }
}
