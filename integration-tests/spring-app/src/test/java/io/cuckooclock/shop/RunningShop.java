package io.cuckooclock.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.ChildJvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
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
  private final ChildJvm jvm;
  private final String address;

  RunningShop(String profile) throws IOException {
    jvm =
        new ChildJvm(
            "-Xmx512m",
            "-jar",
            System.getProperty("fat.jar"),
            "--spring.profiles.active=" + profile,
            "--server.address=127.0.0.1",
            "--server.port=0");
    address = "http://127.0.0.1:" + jvm.await("port");
  }

  String send(String method, String path) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(PATIENCE)
            .build();
    HttpResponse<String> response;
    try {
      response = http.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new IOException(method + " " + path + " failed. The shop's log:\n" + jvm.log(), e);
    }
    assertThat(response.statusCode())
        .as(() -> "%s %s: %s%n%s".formatted(method, path, response.body(), jvm.log()))
        .isEqualTo(200);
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
  String shutDown() {
    jvm.terminate();
    return jvm.await("left");
  }

  @Override
  public void close() {
    jvm.close();
  }
}
