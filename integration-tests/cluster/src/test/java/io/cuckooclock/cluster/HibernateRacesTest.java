package io.cuckooclock.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.AfterCommit;
import io.cuckooclock.support.Server;
import io.cuckooclock.support.Waiting;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Another node's change arrives while this one has the old row in hand, and has yet to cache it.
 */
class HibernateRacesTest extends ServerTest {
  /** Runs once, when a row has next been read from the database. */
  private static final AtomicReference<Runnable> WHILE_READING = new AtomicReference<>();

  private Node near;
  private Node far;
  private SessionFactory here;
  private SessionFactory there;

  @Entity(name = "Note")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  static class Note {
    @Id long id = 1;

    @Convert(converter = SlowReader.class)
    String text = "old";
  }

  static class SlowReader implements AttributeConverter<String, String> {
    @Override
    public String convertToDatabaseColumn(String text) {
      return text;
    }

    @Override
    public String convertToEntityAttribute(String text) {
      WHILE_READING.getAndSet(() -> {}).run();
      return text;
    }
  }

  @BeforeEach
  void start() throws IOException {
    WHILE_READING.set(() -> {});
    Server server = server();
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    near = node(server.uri(), PATIENT);
    far = node(server.uri(), PATIENT);
    here = own(open(near, url, "create"));
    there = own(open(far, url, "none"));
  }

  @Test
  void aSlowFind() {
    assertSlowReaderCachesNothingOld(HibernateRacesTest::find);
  }

  @Test
  void aSlowQuery() {
    assertSlowReaderCachesNothingOld(
        session ->
            session.createQuery("from Note", Note.class).setCacheable(true).getSingleResult().text);
  }

  @Test
  void anUpdateThatIsSlowToCacheItsRow() {
    here.inTransaction(session -> session.persist(new Note()));
    commitAndThenLetTheOtherChange(session -> session.find(Note.class, 1L).text = "ours");
    assertThat(here.fromTransaction(HibernateRacesTest::find)).isEqualTo("theirs");
  }

  @Test
  void anInsertThatIsSlowToCacheItsRow() {
    commitAndThenLetTheOtherChange(session -> session.persist(new Note()));
    assertThat(here.fromTransaction(HibernateRacesTest::find)).isEqualTo("theirs");
  }

  @Test
  void aRowIsCachedByItsWriterAndAgainAfterAnotherNodesChange() {
    here.inTransaction(session -> session.persist(new Note()));
    here.inTransaction(session -> session.find(Note.class, 1L).text = "ours");
    assertThat(here.getCache().containsEntity(Note.class, 1L)).isTrue();

    changeThere();

    assertThat(here.getCache().containsEntity(Note.class, 1L)).isFalse();
    assertThat(here.fromTransaction(HibernateRacesTest::find)).isEqualTo("theirs");
    assertThat(here.getCache().containsEntity(Note.class, 1L)).isTrue();
  }

  private void assertSlowReaderCachesNothingOld(Function<Session, String> read) {
    there.inTransaction(session -> session.persist(new Note()));
    WHILE_READING.set(this::changeThere);
    assertThat(here.fromTransaction(read)).isEqualTo("old");
    assertThat(here.fromTransaction(read)).isEqualTo("theirs");
  }

  private void commitAndThenLetTheOtherChange(Consumer<Session> work) {
    here.inTransaction(
        session -> {
          work.accept(session);
          session.getTransaction().registerSynchronization(new AfterCommit(this::changeThere));
        });
  }

  /** Returns when the change has arrived, and Hibernate's clock has moved on. */
  private void changeThere() {
    CompletableFuture.runAsync(
            () -> {
              there.inTransaction(session -> session.find(Note.class, 1L).text = "theirs");
              far.assertInvalidates(near);
            })
        .join();
    long arrivedBy = System.currentTimeMillis();
    Waiting.eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(arrivedBy + 2));
  }

  private static String find(Session session) {
    return session.find(Note.class, 1L).text;
  }

  private static SessionFactory open(Node node, String url, String schemaAction) {
    Configuration configuration =
        new Configuration()
            .addAnnotatedClass(Note.class)
            .setProperty("hibernate.connection.url", url)
            .setProperty("hibernate.hbm2ddl.auto", schemaAction)
            .setProperty("hibernate.cache.region.factory_class", "jcache")
            .setProperty("hibernate.javax.cache.missing_cache_strategy", "create")
            .setProperty("hibernate.cache.use_query_cache", "true");
    configuration.getProperties().put("hibernate.javax.cache.cache_manager", node.manager);
    return configuration.buildSessionFactory();
  }
}
