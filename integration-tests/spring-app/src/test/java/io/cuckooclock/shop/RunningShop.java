package io.cuckooclock.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged jar in a JVM of its own, listening on the loopback interface. */
final class RunningShop implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Process process;
  private final BufferedReader output;
  private final String address;

  RunningShop(String profile) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                System.getProperty("fat.jar"),
                "--spring.profiles.active=" + profile,
                "--server.address=127.0.0.1",
                "--server.port=0")
            .redirectErrorStream(true)
            .start();
    // Ends any read of the output that would otherwise hang.
    CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS).execute(this::close);
    output = process.inputReader(UTF_8);
    address = "http://127.0.0.1:" + awaitLine("port: ");
  }

  private String awaitLine(String prefix) throws IOException {
    StringBuilder before = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(prefix)) {
        return line.substring(prefix.length());
      }
      before.append(line).append('\n');
    }
    throw new AssertionError("the shop ended without printing \"" + prefix + "\":\n" + before);
  }

  String send(String method, String path) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(PATIENCE)
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s %s: %s", method, path, response.body()).isEqualTo(200);
    return response.body();
  }

  String get(String path) throws IOException, InterruptedException {
    return send("GET", path);
  }

  /** Reads a meter from the actuator; a tag is written {@code key:value}. */
  double metric(String name, String... tags) throws IOException, InterruptedException {
    String json =
        get(
            "/actuator/metrics/"
                + name
                + (tags.length == 0 ? "" : "?tag=" + String.join("&tag=", tags)));
    Matcher value = Pattern.compile("\"value\":([-\\d.E]+)").matcher(json);
    assertThat(value.find()).as(json).isTrue();
    return Double.parseDouble(value.group(1));
  }

  /** Shuts the shop down in order, and returns the MBeans and threads that it saw left. */
  String shutDown() throws IOException {
    process.toHandle().destroy(); // Unlike the process's own method, it leaves the output open.
    return awaitLine("left: ");
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
