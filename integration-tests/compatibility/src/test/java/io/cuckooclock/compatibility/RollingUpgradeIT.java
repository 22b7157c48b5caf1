package io.cuckooclock.compatibility;

import static io.cuckooclock.compatibility.Version.RELEASED;
import static io.cuckooclock.compatibility.Version.TODAY;
import static io.cuckooclock.support.Waiting.eventually;
import static io.cuckooclock.support.Waiting.outwait;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.compatibility.programs.Counters;
import io.cuckooclock.support.ChildJvm;
import io.cuckooclock.support.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes of the release are replaced one by one, while all read and write. */
class RollingUpgradeIT {
  private static final Duration BOUND = Duration.ofSeconds(2);
  private static final int WRITES = 200;

  private final List<ChildJvm> nodes = new ArrayList<>();
  private final int[] database = new int[5];
  private final Random random = new Random(1);

  @AfterEach
  void end() {
    nodes.forEach(ChildJvm::close);
  }

  @Test
  void servesNothingStalePastTheBound(@TempDir Path folder) throws Exception {
    try (Server server = Server.start(folder)) {
      for (int i = 0; i < 3; i++) {
        nodes.add(start(RELEASED, server));
      }
      for (int replaced = 0; replaced < 3; replaced++) {
        nodes.add(start(TODAY, server));
        write();
        // In good order, by a signal that the release does not answer, and killed.
        ChildJvm old = nodes.remove(0);
        switch (replaced) {
          case 0 -> old.finish();
          case 1 -> old.terminate();
          default -> old.close();
        }
        write();
        assertFresh();
        old.close();
      }
    }
  }

  private void write() {
    for (int i = 0; i < WRITES; i++) {
      int key = random.nextInt(database.length);
      database[key]++;
      nodes.get(random.nextInt(nodes.size())).ask("drop " + key);
      nodes.forEach(this::read);
    }
  }

  /** Once while the nodes may still doubt, and again after writes among nodes that all cache. */
  private void assertFresh() throws InterruptedException {
    for (int pass = 0; pass < 2; pass++) {
      if (pass > 0) {
        write();
      }
      outwait(BOUND);
      for (ChildJvm node : nodes) {
        String[] hits = read(node).split(" ", -1);
        for (int key = 0; key < database.length; key++) {
          assertThat(hits[key]).as("key %d", key).isIn("-", Integer.toString(database[key]));
        }
      }
      nodes.forEach(node -> eventually(() -> assertThat(read(node)).isEqualTo(versions())));
    }
  }

  private String read(ChildJvm node) {
    return node.ask("read " + versions());
  }

  private String versions() {
    return Arrays.stream(database).mapToObj(Integer::toString).collect(joining(" "));
  }

  private static ChildJvm start(Version version, Server server) throws IOException {
    return version.start(
        Counters.class,
        "-Dcuckooclock.caches=counters",
        "-Dcuckooclock.invalidation.uri=" + server.uri(),
        "-Dcuckooclock.invalidation.forget-after=3s");
  }
}
