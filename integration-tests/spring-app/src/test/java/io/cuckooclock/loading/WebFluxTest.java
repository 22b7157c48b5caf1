package io.cuckooclock.loading;

import static io.cuckooclock.support.Waiting.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.ChildJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class WebFluxTest {
  private static final int PATIENT = 1000;
  private static final int IMPATIENT = 100;

  private final List<Socket> sockets = new ArrayList<>();
  private int port;

  @AfterEach
  void closeSockets() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Test
  void aThousandRequestsShareOneComputationAndNoEventLoopBlocks() throws IOException {
    try (var shop =
        new ChildJvm(
            "-XX:+AllowRedefinitionToAddDeleteMethods",
            "-cp",
            System.getProperty("java.class.path"),
            ReactiveShop.class.getName(),
            "--spring.config.name=none",
            "--spring.autoconfigure.exclude=org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration,org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration",
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--cuckooclock.cache.*.expire-after-write=1h",
            "--cuckooclock.cache.results.refresh-after-write=1ms")) {
      port = Integer.parseInt(shop.ask("port"));
      assertThat(answerTo(request("/block"))).contains("reactor-http");
      assertThat(shop.ask("blocked")).contains("ReactiveShop.block");

      List<Socket> impatient = requests(IMPATIENT); // among them the one that began the load
      eventually(() -> assertThat(shop.ask("subscribed")).isEqualTo("" + IMPATIENT));
      List<Socket> patient = requests(PATIENT);
      eventually(() -> assertThat(shop.ask("subscribed")).isEqualTo("" + (IMPATIENT + PATIENT)));
      for (Socket socket : impatient) {
        socket.close();
      }
      eventually(() -> assertThat(shop.ask("cancelled")).isEqualTo("" + IMPATIENT));
      shop.ask("answer");

      for (Socket socket : patient) {
        assertThat(answerTo(socket)).startsWith("HTTP/1.1 200").endsWith("tea costs 3");
      }
      assertThat(answerTo(request("/prices/tea"))).endsWith("tea costs 3");
      assertThat(shop.ask("computed")).isEqualTo("1");

      eventually(
          () -> {
            assertThat(answerTo(request("/churn"))).endsWith("churned");
            assertThat(shop.ask("refreshes")).isNotEqualTo("0");
          });
      assertThat(shop.ask("blocked")).isEqualTo("[]");
    }
  }

  private List<Socket> requests(int count) throws IOException {
    List<Socket> sent = new ArrayList<>();
    while (sent.size() < count) {
      sent.add(request("/prices/tea"));
    }
    return sent;
  }

  private Socket request(String path) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    sockets.add(socket);
    String request = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    socket.getOutputStream().write(request.getBytes(US_ASCII));
    return socket;
  }

  private static String answerTo(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), US_ASCII);
  }
}
