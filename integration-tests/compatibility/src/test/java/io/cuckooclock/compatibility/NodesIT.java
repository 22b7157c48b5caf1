package io.cuckooclock.compatibility;

import static io.cuckooclock.compatibility.Version.RELEASED;
import static io.cuckooclock.compatibility.Version.TODAY;
import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.compatibility.programs.KeyKind;
import io.cuckooclock.compatibility.programs.Node;
import io.cuckooclock.support.ChildJvm;
import io.cuckooclock.support.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A node of each build on one server. The first key changes and the second must stay, or a digest
 * that had turned into a clear would pass.
 */
class NodesIT {
  private static final Map<Version, ChildJvm> NODES = new EnumMap<>(Version.class);

  private static Server server;
  private static int caches;
  private static boolean silent;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    assertThat(Server.program()).as("valkey-server or redis-server on the PATH").isPresent();
    server = Server.start(folder);
    for (Version version : Version.values()) {
      NODES.put(
          version,
          version.start(
              Node.class,
              "-Dcuckooclock.create-on-demand=true",
              "-Dcuckooclock.invalidation.uri=" + server.uri(),
              // So long that no pause of a busy machine empties a node.
              "-Dcuckooclock.invalidation.max-staleness=10m"));
    }
    for (ChildJvm node : NODES.values()) {
      eventually(() -> assertThat(node.ask("state")).isEqualTo("IN_STEP"));
    }
  }

  @AfterAll
  static void end() {
    NODES.values().forEach(ChildJvm::close);
    if (server != null) {
      server.close();
    }
  }

  static List<Arguments> everyKindBothWays() {
    return Stream.of(KeyKind.values())
        .flatMap(kind -> NODES.keySet().stream().map(writer -> Arguments.of(kind, writer)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("everyKindBothWays")
  void aChangeDropsItsKeyAlone(KeyKind kind, Version writer) {
    // A plain put of one of Hibernate's keys is a load.
    for (String change : List.of("getAndPut", "remove")) {
      assertThat(heldAfter(change, kind, writer))
          .as("%s keys held after a %s of the first by %s", kind, change, writer)
          .isEqualTo(kind == KeyKind.NO_DIGEST ? "[]" : "[2]");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aClearEmptiesItsCacheAlone(Version writer) {
    String bystander = loaded(KeyKind.STRING, writer);

    assertThat(heldAfter("clear", KeyKind.STRING, writer)).isEqualTo("[]");
    assertThat(reader(writer).ask("held " + bystander)).isEqualTo("[1, 2]");
  }

  @ParameterizedTest
  @EnumSource
  void hibernatesTimestampMarksItsTableAlone(Version writer) {
    String tables = writer + ".default-update-timestamps-region STRING";
    String before = reader(writer).ask("values " + tables);

    send("stamp " + tables, writer);

    String[] after = reader(writer).ask("values " + tables).split(",", -1);
    assertThat(before).as("the tables' timestamps").doesNotStartWith(after[0]).endsWith(after[1]);
  }

  private static String heldAfter(String change, KeyKind kind, Version writer) {
    String keys = loaded(kind, writer);
    send(change + " " + keys, writer);
    return reader(writer).ask("held " + keys);
  }

  /** Loads both keys into a new cache of the reader, and returns how commands name them. */
  private static String loaded(KeyKind kind, Version writer) {
    caches++;
    String keys = "caf\u00e9-" + caches + " " + kind;
    eventually(() -> assertThat(reader(writer).ask("load " + keys)).isEqualTo("[1, 2]"));
    return keys;
  }

  /**
   * Changes keep their order, so this one has arrived when a later clear, which has no key, has.
   */
  private static void send(String change, Version writer) {
    assertThat(silent).withFailMessage("An earlier clear never arrived.").isFalse();
    String marker = loaded(KeyKind.STRING, writer);
    NODES.get(writer).ask(change);
    NODES.get(writer).ask("clear " + marker);
    // If the message format broke, one test waits for it and not all.
    silent = true;
    eventually(
        () ->
            assertThat(reader(writer).ask("held " + marker))
                .as("keys held after a clear by %s", writer)
                .isEqualTo("[]"));
    silent = false;
  }

  private static ChildJvm reader(Version writer) {
    return NODES.get(writer == TODAY ? RELEASED : TODAY);
  }
}
