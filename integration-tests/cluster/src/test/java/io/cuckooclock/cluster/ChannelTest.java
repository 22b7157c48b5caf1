package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChannelTest extends ServerTest {
  @Test
  void garbageChangesNothingButACounter() throws IOException {
    Server server = server();
    Node node = node(server.uri(), PATIENT);
    node.warm("tea", "3");
    ByteArrayOutputStream serialized = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(serialized)) {
      out.writeObject(new ArrayList<>(List.of("tea")));
    }
    List<byte[]> garbage =
        List.of(
            new byte[0],
            "hello".getBytes(UTF_8),
            ("CKCK\1" + "\0".repeat(29)).getBytes(UTF_8),
            serialized.toByteArray(),
            new byte[4 << 20]);

    for (byte[] message : garbage) {
      assertThat(server.publish("cuckooclock", message)).isOne();
    }

    eventually(() -> assertThat(node.link().messagesDropped()).isEqualTo(garbage.size()));
    assertThat(node.cache.get("tea")).isEqualTo("3");
    assertThat(node.link().resynchronizations()).isZero();
    assertThat(log).filteredOn(line -> line.contains("foreign message")).hasSize(1);
  }

  @Test
  void channelsKeepApplicationsApart() throws IOException {
    Server server = server();
    Node shop = node(server.uri(), PATIENT, "invalidation.channel=shop");
    Node blog = node(server.uri(), PATIENT, "invalidation.channel=blog");
    blog.warm("tea", "3");

    shop.cache.clear();
    shop.assertInvalidates(node(server.uri(), PATIENT, "invalidation.channel=shop"));
    node(server.uri(), PATIENT, "invalidation.channel=blog").assertInvalidates(blog);

    assertThat(blog.cache.get("tea")).isEqualTo("3");
  }

  @Test
  void nodesThatFillByContainsKeyStayWarmAndThoseThatPutBlindlyAreWarned() throws IOException {
    Server server = server();
    List<Node> nodes = List.of(node(server.uri(), PATIENT), node(server.uri(), PATIENT));
    Node first = nodes.get(0);
    Node second = nodes.get(1);
    first.assertInvalidates(second);
    second.assertInvalidates(first);

    for (Node node : nodes) {
      IntStream.range(0, 100)
          .filter(key -> !node.cache.containsKey(key))
          .forEach(key -> node.cache.put(key, "loaded"));
    }
    first.assertInvalidates(second);
    second.assertInvalidates(first);
    for (Node node : nodes) {
      assertThat(IntStream.range(0, 100)).allMatch(node.cache::containsKey);
    }
    assertThat(log).noneMatch(line -> line.contains("keep refusing"));

    IntStream.range(100, 200).forEach(key -> first.cache.put(key, "warm"));
    first.assertInvalidates(second);
    IntStream.range(100, 200).forEach(key -> second.cache.put(key, "warm"));
    assertThat(log).filteredOn(line -> line.contains("keep refusing")).hasSize(1);
  }

  @Test
  void aNodeThatClosesSendsItsLastChangesAndLeavesTheOthersWarm() throws IOException {
    Server server = server();
    Node staying = node(server.uri(), PATIENT);
    Node leaving = node(server.uri(), PATIENT);
    staying.warm("tea", "3");
    staying.warm("rum", "9");

    leaving.cache.put("tea", "4");
    leaving.close();

    eventually(() -> assertThat(staying.cache.get("tea")).isNull());
    assertThat(staying.cache.get("rum")).isEqualTo("9");
  }
}
