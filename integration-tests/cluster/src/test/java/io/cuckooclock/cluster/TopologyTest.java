package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.Server;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nodes on different servers of one installation. */
class TopologyTest extends ServerTest {
  private static final String LEAST_USER = "user shop on >s3cret &cuckooclock +subscribe +publish";

  @Test
  void aNodeOnAReplicaIsOutOfStepUntilThatIsPromoted() throws IOException {
    Server primary = server();
    Server replica = server(LEAST_USER, "replicaof " + Server.HOST + " " + primary.port());

    Node node = node("redis://shop:s3cret@" + replica.address());

    assertOutOfStepOnAReplica(node);
    assertThat(replica.command("REPLICAOF NO ONE")).isEqualTo("+OK");
    node.warm("tea", "3");
  }

  @Test
  void soIsOneWhoseServerBecomesAReplica() throws IOException {
    Server primary = server();
    Server demoted = server();
    Node node = node(demoted.uri());
    node.warm("tea", "3");

    assertThat(demoted.command("REPLICAOF " + Server.HOST + " " + primary.port())).isEqualTo("+OK");

    assertOutOfStepOnAReplica(node);
  }

  @Test
  void inClusterModeAnyServerWillDoReplicasIncluded() throws IOException {
    int bus = Server.freePort();
    Server first = clusterServer(bus);
    Server second = clusterServer(Server.freePort());
    Server replica = clusterServer(Server.freePort());
    assertThat(first.command("CLUSTER ADDSLOTSRANGE 0 8191")).isEqualTo("+OK");
    assertThat(second.command("CLUSTER ADDSLOTSRANGE 8192 16383")).isEqualTo("+OK");
    for (Server other : List.of(second, replica)) {
      assertThat(other.command("CLUSTER MEET %s %d %d".formatted(Server.HOST, first.port(), bus)))
          .isEqualTo("+OK");
    }
    for (Server primary : List.of(first, second)) {
      String id = primary.command("CLUSTER MYID");
      eventually(() -> assertThat(replica.command("CLUSTER REPLICATE " + id)).isEqualTo("+OK"));
    }
    eventually(() -> assertThat(second.command("CLUSTER INFO")).isEqualTo("cluster_state:ok"));
    eventually(() -> assertThat(replica.log()).contains("Finished with success"));

    List<Node> nodes =
        List.of(
            node(first.uri(), PATIENT), node(second.uri(), PATIENT), node(replica.uri(), PATIENT));

    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).assertInvalidates(nodes.get((i + 1) % nodes.size()));
    }
    assertThat(log).noneMatch(line -> line.contains("is a replica"));
  }

  private Server clusterServer(int bus) throws IOException {
    return server(
        "cluster-enabled yes",
        "cluster-port " + bus,
        "cluster-node-timeout 4000",
        "repl-diskless-sync-delay 0");
  }

  private void assertOutOfStepOnAReplica(Node node) {
    eventually(() -> assertThat(log).anyMatch(line -> line.contains("the server is a replica")));
    eventually(() -> assertThat(node.isInStep()).isFalse());
    assertThat(node.cache.get("tea")).isNull();
    node.cache.put("tea", "3");
    assertThat(node.cache.get("tea")).isNull();
  }
}
