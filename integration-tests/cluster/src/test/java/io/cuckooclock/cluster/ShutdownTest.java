package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static io.cuckooclock.support.Waiting.outwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.cluster.application.Unclosed;
import io.cuckooclock.support.ChildJvm;
import io.cuckooclock.support.Server;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShutdownTest extends ServerTest {
  @Test
  void aJvmThatEndsWithoutClosingSendsItsHooksChangesAndIsNotMissed() throws Exception {
    Server server = server();
    String bound = "invalidation.max-staleness=" + Instance.BOUND;
    Node staying = node(server.uri(), bound);
    ChildJvm ending =
        own(
            new ChildJvm(
                "-Dcuckooclock.caches=prices",
                "-Dcuckooclock.invalidation.uri=" + server.uri(),
                "-Dcuckooclock." + bound,
                "-cp",
                System.getProperty("java.class.path"),
                Unclosed.class.getName()));
    ending.ask("nothing");
    List.of("before", "during", "last", "tea").forEach(key -> staying.warm(key, "old"));

    ending.ask("before");
    ending.terminate();
    ending.ask("await the end");
    ending.ask("during");
    ending.tell("last");

    eventually(
        () -> assertThat(staying.cache).singleElement().matches(e -> e.getKey().equals("tea")));
    outwait(Instance.BOUND);
    eventually(() -> assertThat(staying.cache.get("tea")).isEqualTo("old"));
    assertThat(staying.link().resynchronizations()).isZero();
  }
}
