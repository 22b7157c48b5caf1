package io.cuckooclock.support;

import static io.cuckooclock.support.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Valkey or Redis server of the test's own, on a free loopback port. */
public final class Server implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private final int port;
  private final Path directory;
  private final List<String> commandLine = new ArrayList<>();
  private Process process;

  private Server(Path parent, boolean sentinel, String... configuration) throws IOException {
    port = freePort();
    directory = Files.createTempDirectory(parent, "server");
    List<String> lines = new ArrayList<>(List.of("bind " + HOST, "port " + port));
    lines.addAll(List.of(configuration));
    commandLine.add(program().orElseThrow().toString());
    commandLine.add(Files.write(directory.resolve("server.conf"), lines).toString());
    commandLine.addAll(sentinel ? List.of("--sentinel") : List.of("--save", ""));
    restart();
  }

  public static Server start(Path parent, String... configuration) throws IOException {
    return new Server(parent, false, configuration);
  }

  public static Server startSentinel(Path parent, String... configuration) throws IOException {
    return new Server(parent, true, configuration);
  }

  public static Optional<Path> program() {
    String[] path = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.of("valkey-server", "redis-server")
        .flatMap(name -> Stream.of(path).map(directory -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public int port() {
    return port;
  }

  public String address() {
    return HOST + ":" + port;
  }

  public String uri() {
    return "redis://" + address();
  }

  public void restart() throws IOException {
    Path log = directory.resolve("server.log");
    process =
        new ProcessBuilder(commandLine)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    eventually(
        () -> {
          boolean alive = process.isAlive();
          String said = log();
          if (!alive) {
            throw new IllegalStateException("The server ended as it started:\n" + said);
          } else if (!said.contains("Ready to accept") && !said.contains("Sentinel ID")) {
            throw new AssertionError("The server is not ready:\n" + said);
          }
        });
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  public void freeze() throws IOException {
    signal("-STOP");
  }

  public void thaw() throws IOException {
    signal("-CONT");
  }

  /** Returns what the server has logged since it last started. */
  public String log() throws IOException {
    return Files.readString(directory.resolve("server.log"));
  }

  /** Publishes any bytes, and returns the number of subscribers. */
  public int publish(String channel, byte[] message) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      OutputStream out = socket.getOutputStream();
      String head = "*3\r\n$7\r\nPUBLISH\r\n$" + channel.length() + "\r\n" + channel + "\r\n";
      out.write((head + "$" + message.length + "\r\n").getBytes(UTF_8));
      out.write(message);
      out.write("\r\n".getBytes(UTF_8));
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      return Integer.parseInt(in.readLine().substring(1));
    }
  }

  /** Runs a command of plain words, and returns the first line of its reply or of its text. */
  public String command(String words) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write((words + "\r\n").getBytes(UTF_8));
      var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      String reply = lines.readLine();
      return reply.startsWith("$") ? lines.readLine() : reply;
    }
  }

  @Override
  public void close() {
    kill();
  }

  private void signal(String signal) throws IOException {
    Process kill = new ProcessBuilder("sh", "-c", "kill " + signal + " " + process.pid()).start();
    if (kill.onExit().join().exitValue() != 0) {
      throw new IOException("Cannot send " + signal + " to the server:\n" + log());
    }
  }
}
