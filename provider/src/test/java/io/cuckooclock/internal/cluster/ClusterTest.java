package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.spi.CuckooClockCachingProvider;
import io.cuckooclock.transport.Transport;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * No transport is registered on this class path. The tests with a server are in
 * integration-tests/cluster.
 */
class ClusterTest {
  private final Properties properties = new Properties();

  @Test
  void namesTheArtifactToAdd() {
    assertThatThrownBy(this::open)
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("io.cuckooclock:cuckooclock-valkey")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesABoundThatCannotBeKept() {
    properties.setProperty("cuckooclock.invalidation.max-staleness", "2ms");
    assertThatThrownBy(this::open)
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("is 2ms, but must be at least 100ms");
  }

  @Test
  void closingRemovesTheShutdownHookThatWouldPinTheTransport(@TempDir Path folder)
      throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Transport.class.getName()), Echo.class.getName());
    properties.setProperty("cuckooclock.invalidation.uri", "echo://self");
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      new CuckooClockCachingProvider()
          .getCacheManager(URI.create("node"), loader, properties)
          .close();
    }

    for (int attempt = 0; attempt < 20 && !Echo.lastLink.refersTo(null); attempt++) {
      System.gc();
    }

    assertThat(Echo.lastLink.get()).isNull();
  }

  public static final class Echo implements Transport {
    static volatile WeakReference<Link> lastLink;

    @Override
    public Optional<Link> open(String uri, String channel, Receiver receiver) {
      Link link =
          new Link() {
            @Override
            public void connect() {}

            @Override
            public void publish(byte[] message) {
              receiver.received(message);
            }

            @Override
            public void close() {}
          };
      lastLink = new WeakReference<>(link);
      return Optional.of(link);
    }
  }

  private void open() {
    properties.setProperty("cuckooclock.invalidation.uri", "redis://:hunter2@cache.example");
    new CuckooClockCachingProvider().getCacheManager(URI.create("node"), null, properties);
  }
}
