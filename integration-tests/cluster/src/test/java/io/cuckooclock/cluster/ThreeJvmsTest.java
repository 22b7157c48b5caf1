package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static io.cuckooclock.support.Waiting.outwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Hibernate and Spring in three JVMs on one database. The tests share the JVMs, and each has rows
 * of its own. Nothing expires, so only an invalidation or a resynchronization ends a stale value.
 */
@ExtendWith(NeedsServer.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ThreeJvmsTest {
  private final List<Instance> instances = new ArrayList<>();
  private Server server;
  private Proxy proxy;
  private org.h2.tools.Server databaseServer;
  private Connection database;
  private int id;

  @BeforeAll
  void start(@TempDir Path directory) throws Exception {
    server = Server.start(directory);
    proxy = new Proxy(server);
    database = DriverManager.getConnection("jdbc:h2:mem:shop");
    databaseServer = org.h2.tools.Server.createTcpServer("-tcpPort", "0").start();
    sql("create table Author (id bigint primary key, name varchar)");
    sql("create table Book (id bigint primary key, title varchar, isbn varchar, format tinyint)");
    sql("create table Authorship (Author_id bigint, books_id bigint)");
    sql("create table Price (id bigint primary key, price varchar)");
    sql("insert into Author values (0, 'Nobody')");
    for (String uri : List.of(proxy.uri(), server.uri(), server.uri())) {
      instances.add(startInstance(uri));
    }
  }

  @AfterAll
  void end() throws Exception {
    instances.forEach(Instance::kill);
    proxy.close();
    server.close();
    database.close();
    databaseServer.stop();
  }

  @BeforeEach
  void cacheNewRowsEverywhere() throws Exception {
    id++;
    sql("insert into Author values (#, 'Ann')");
    sql("insert into Book values (#, 'old', 'isbn#', 0)");
    sql("insert into Authorship values (#, #)");
    sql("insert into Price values (#, '10')");
    instances.forEach(Instance::awaitInStep);
    eventually(this::assertAllCachedEverywhere);
  }

  @Test
  void nodesThatOnlyReadLeaveEachOtherAlone() {
    // Had a node sent its loads, they would arrive before the change that it makes now.
    for (Instance instance : instances) {
      String name = "Reader" + instances.indexOf(instance);
      others(instance).forEach(other -> eventually(() -> other.readCached("author 0")));
      instance.ask("rename 0 " + name);
      others(instance).forEach(other -> other.awaitCached("author 0", name));
    }
    assertAllCachedEverywhere();
  }

  @Test
  void anUpdateIsSeenByTheOthers() {
    assertSeen("retitle # new", Map.of("book #", "new", "books #", "[new]", "query #", "[new]"));
    assertSeen("renumber # other#", Map.of("isbn isbn#", "none", "isbn other#", "#"));
    assertSeen("rename # Bea", Map.of("author #", "Bea"));
  }

  @Test
  void aDeleteIsSeenByTheOthers() {
    assertSeen(
        "delete #",
        Map.of("book #", "none", "books #", "[]", "isbn isbn#", "none", "query #", "[]"));
  }

  @Test
  void aBulkUpdateIsSeenByTheOthers() {
    assertSeen(
        "bulk # new",
        Map.of("book #", "new", "books #", "[new]", "isbn isbn#", "none", "query #", "[new]"));
  }

  @Test
  void springsAnnotationsAreSeenByTheOthers() throws Exception {
    sql("update Price set price = '11' where id = #");
    assertSeen("cache-put # 11", Map.of("price #", "11"));
    assertThat(instances.get(1).readCached("paper-price " + id)).isEqualTo("10");

    assertSeen("cache-evict #", Map.of("paper-price #", "11"));
    assertThat(instances.get(1).readCached("price " + id)).isEqualTo("11");

    sql("update Price set price = '12' where id = #");
    assertSeen("cache-evict-all #", Map.of("price #", "12", "paper-price #", "12"));
  }

  @Test
  void aWriterThatIsCutOffHidesNothingPastTheBound() throws Exception {
    proxy.set(Proxy.State.BLACK_HOLE);
    instances.get(0).ask(withId("retitle # new"));
    outwait(Instance.BOUND);
    assertNewTitle();

    proxy.set(Proxy.State.OPEN);
    assertNewTitleGetsCached();
  }

  @Test
  void aRollingRestartLeavesTheOthersWarm() throws Exception {
    Instance restarted = instances.remove(2);
    restarted.stop();
    // Time enough for a node that had not said goodbye to be missed.
    outwait(Instance.BOUND);
    assertAllCachedEverywhere();

    Instance newcomer = startInstance(server.uri());
    try {
      newcomer.awaitCached("book " + id, "old");
      assertAllCachedEverywhere();
    } finally {
      instances.add(newcomer);
    }
  }

  /** It dies at the worst moment: the database has committed, and no cache has been told. */
  @Test
  @Order(Integer.MAX_VALUE)
  void aNodeKilledInMidTransactionHidesNothingPastTheBound() throws Exception {
    Instance doomed = instances.get(0);
    doomed.ask(withId("flush # new"));
    for (Instance other : others(doomed)) {
      // The flush drops the row, and the others load it again before the commit.
      String statements = other.ask("statements");
      eventually(
          () -> {
            other.read("book " + id);
            assertThat(other.ask("statements")).isNotEqualTo(statements);
          });
      other.awaitCached("book " + id, "old");
      // Its table has an open writer, so the query is not cached meanwhile.
      assertThat(other.read("query " + id)).isEqualTo("[old]");
      String before = other.ask("statements");
      assertThat(other.read("query " + id)).isEqualTo("[old]");
      assertThat(other.ask("statements")).isNotEqualTo(before);
    }
    doomed.ask(withId("commit-unannounced #"));
    doomed.kill();
    instances.remove(doomed);

    outwait(Instance.BOUND);

    assertNewTitle();
    assertNewTitleGetsCached();
  }

  /** Runs a command on the first instance, and awaits the readings on the others. */
  private void assertSeen(String command, Map<String, String> readings) {
    List<String> before = resynchronizations();
    instances.get(0).ask(withId(command));
    for (Instance other : others(instances.get(0))) {
      readings.forEach(
          (what, expected) ->
              eventually(
                  () -> assertThat(other.read(withId(what))).as(what).isEqualTo(withId(expected))));
    }
    assertThat(resynchronizations()).isEqualTo(before);
  }

  private void assertAllCachedEverywhere() {
    Map<String, String> readings =
        Map.of(
            "book #", "old",
            "author #", "Ann",
            "books #", "[old]",
            "isbn isbn#", "#",
            "query #", "[old]",
            "price #", "10",
            "paper-price #", "10");
    for (Instance instance : instances) {
      for (Map.Entry<String, String> reading : readings.entrySet()) {
        assertThat(instance.readCached(withId(reading.getKey())))
            .isEqualTo(withId(reading.getValue()));
      }
    }
  }

  private void assertNewTitle() {
    for (Instance reader : instances) {
      assertThat(reader.read("book " + id)).isEqualTo("new");
      assertThat(reader.read("query " + id)).isEqualTo("[new]");
    }
  }

  private void assertNewTitleGetsCached() {
    instances.forEach(Instance::awaitInStep);
    assertNewTitle();
    for (Instance instance : instances) {
      instance.awaitCached("query " + id, "[new]");
    }
    instances.get(1).awaitCached("book " + id, "new");
  }

  private List<String> resynchronizations() {
    List<String> counts = new ArrayList<>();
    for (Instance instance : instances) {
      counts.add(instance.ask("resynchronizations"));
    }
    return counts;
  }

  private List<Instance> others(Instance instance) {
    return instances.stream().filter(other -> other != instance).toList();
  }

  private Instance startInstance(String serverUri) throws IOException {
    String url = "jdbc:h2:tcp://" + Server.HOST + ":" + databaseServer.getPort() + "/mem:shop";
    return new Instance(serverUri, url);
  }

  private String withId(String text) {
    return text.replace("#", Integer.toString(id));
  }

  private void sql(String text) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(withId(text));
    }
  }
}
