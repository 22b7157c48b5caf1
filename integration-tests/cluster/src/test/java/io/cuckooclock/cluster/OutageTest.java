package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static io.cuckooclock.support.Waiting.outwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.Server;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Three nodes with the default bound, the first of them behind a proxy. */
class OutageTest extends ServerTest {
  private static final Duration BOUND = Duration.ofSeconds(2);

  private Server server;
  private Proxy proxy;
  private List<Node> nodes;

  @BeforeEach
  void start() throws IOException {
    server = server();
    proxy = own(new Proxy(server));
    nodes = List.of(node(proxy.uri()), node(server.uri()), node(server.uri()));
    assertRecovery();
    for (Node node : nodes) {
      node.warm("tea", "old");
      node.warm("rum", "old");
    }
  }

  @Test
  void serverKilledAndRestarted() throws Exception {
    server.kill();
    assertChangesAreNotHidden();
    server.restart();
    assertRecovery();
  }

  @Test
  void serverFrozen() throws Exception {
    server.freeze();
    assertChangesAreNotHidden();
    server.thaw();
    assertRecovery();
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT", "BLACK_HOLE"})
  void oneNodeCutOff(Proxy.State failure) throws Exception {
    proxy.set(failure);
    assertChangesAreNotHidden();
    proxy.set(Proxy.State.OPEN);
    assertRecovery();
  }

  @Test
  void serverDownAtStart() throws Exception {
    server.kill();
    Node late = node(server.uri());
    late.cache.put("tea", "new");
    assertThat(late.cache.get("tea")).isNull();
    eventually(() -> assertThat(log).anyMatch(line -> line.contains("Connection refused")));

    server.restart();

    late.assertInvalidates(nodes.get(1));
    nodes.get(1).assertInvalidates(late);
  }

  @Test
  void aNodeWithASecondBoundServesOnAndShowsThatItIsDegraded() throws Exception {
    Node lenient =
        node(server.uri(), "invalidation.max-staleness-in-failure=1d", "cache.*.management=true");
    lenient.warm("tea", "3");

    server.kill();

    eventually(() -> assertThat(log).anyMatch(line -> line.contains("up to 86400000ms stale")));
    eventually(() -> assertThat(lenient.link().degraded()).isTrue());
    assertThat(lenient.isInStep()).isTrue();
    assertThat(lenient.cache.get("tea")).isEqualTo("3");
    lenient.warm("rum", "9");
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    ObjectName usage = beans.queryNames(new ObjectName("io.cuckooclock:*"), null).iterator().next();
    assertThat(beans.getAttribute(usage, "Degraded")).isEqualTo(true);
  }

  /** Changes a key on each side of the proxy, while every node keeps trying to cache the old. */
  private void assertChangesAreNotHidden() throws InterruptedException {
    nodes.get(0).cache.remove("tea");
    nodes.get(1).cache.remove("rum");
    outwait(BOUND);
    for (Node node : nodes) {
      assertThat(node.cache.get("tea")).isNull();
      assertThat(node.cache.get("rum")).isNull();
      node.cache.put("rum", "loaded");
      assertThat(node.cache.get("rum")).isNull();
      assertThat(node.isInStep()).isFalse();
    }
    // The node behind the proxy hangs up, and for the others silence alone is no loss.
    eventually(() -> assertThat(nodes.get(0).link().resynchronizations()).isPositive());
  }

  private void assertRecovery() {
    eventually(() -> assertThat(nodes).allMatch(Node::isInStep));
    assertThat(nodes).noneMatch(node -> "old".equals(node.cache.get("tea")));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).assertInvalidates(nodes.get((i + 1) % nodes.size()));
    }
  }
}
