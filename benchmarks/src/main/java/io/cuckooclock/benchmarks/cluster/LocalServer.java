package io.cuckooclock.benchmarks.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cuckooclock.CuckooClockManager;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import javax.cache.Caching;
import org.jspecify.annotations.Nullable;

/** A server that the benchmark starts on a free loopback port, and the nodes on it. */
final class LocalServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final String uri;
  private final int port;
  private final RedisClient client;
  private volatile Process process;
  private @Nullable RedisCommands<String, String> commands;

  LocalServer() throws IOException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    uri = "redis://" + HOST + ":" + port;
    process = start(port);
    client = RedisClient.create(uri);
  }

  String uri() {
    return uri;
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  void restart() throws IOException {
    process = start(port);
  }

  /** Returns a manager that is connected to this server. */
  CuckooClockManager node() {
    return manager(uri);
  }

  /** Returns a manager that is connected to nothing. */
  static CuckooClockManager singleNode() {
    return manager("");
  }

  void resetCounts() {
    commands().configResetstat();
  }

  /** The bytes that the server has written to its clients since {@link #resetCounts}. */
  long bytesSent() throws IOException {
    var stats = new Properties();
    stats.load(new StringReader(commands().info("stats")));
    return Long.parseLong(stats.getProperty("total_net_output_bytes"));
  }

  @Override
  public void close() {
    client.close();
    process.destroy();
  }

  static CuckooClockManager manager(String serverUri) {
    var settings = new Properties();
    settings.setProperty("cuckooclock.invalidation.uri", serverUri);
    return Caching.getCachingProvider("io.cuckooclock.spi.CuckooClockCachingProvider")
        .getCacheManager(URI.create("node-" + UUID.randomUUID()), null, settings)
        .unwrap(CuckooClockManager.class);
  }

  private RedisCommands<String, String> commands() {
    if (commands == null) {
      commands = client.connect().sync();
    }
    return commands;
  }

  private static Process start(int port) throws IOException {
    Process process = launch(port);
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    if (process.inputReader(UTF_8).lines().noneMatch(line -> line.contains("Ready to accept"))) {
      throw new IOException("The server did not start on port " + port);
    }
    return process;
  }

  private static Process launch(int port) throws IOException {
    var absent = new IOException("Install valkey-server or redis-server, and put it on the PATH");
    for (String program : List.of("valkey-server", "redis-server")) {
      try {
        return new ProcessBuilder(program, "--bind", HOST, "--port", "" + port, "--save", "")
            .redirectErrorStream(true)
            .start();
      } catch (IOException e) {
        absent.addSuppressed(e);
      }
    }
    throw absent;
  }
}
