package io.cuckooclock.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.cuckooclock.hibernate.model.Note;
import io.cuckooclock.internal.spring.Actuator;
import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.UUID;
import org.hibernate.Session;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Someone has changed a row behind Hibernate's back, and evicts it on one of two nodes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OperatorTest {
  private static final String NOTES = Note.class.getName();

  @Entity(name = "Ticket")
  @Cacheable
  static class Ticket {
    @Id UUID id = UUID.randomUUID();
    int revision;
  }

  private Nodes nodes;
  private Application here;
  private Application there;
  private Actuator operator;

  @BeforeAll
  void start() {
    nodes = new Nodes(2, () -> Setup.of(Note.class, Ticket.class));
    here = nodes.first();
    there = nodes.last();
    operator = new Actuator(here.manager());
    here.fill(Note.class, 10, 0);
  }

  @AfterAll
  void stop() {
    nodes.close();
  }

  @Test
  void anIdIsEvictedOnEveryNodeAndOtherRowsStay() {
    nodes.settle();
    for (Application node : nodes.all) {
      node.find(Note.class, 1L);
      node.find(Note.class, 2L);
    }
    here.execute("update Note set revision = 1 where id = 1");

    assertThat(operator.evict(NOTES, "1")).isOne();
    nodes.settle();

    for (Application node : nodes.all) {
      assertThat(node.find(Note.class, 1L).revision).isOne();
      assertThat(node.statementsFor(() -> node.find(Note.class, 2L))).isZero();
    }
  }

  @Test
  void aRowThatOnlyAnotherNodeHoldsIsEvictedToo() {
    var ticket = new Ticket();
    nodes.uncached().inTransaction(session -> session.persist(ticket));
    nodes.settle();
    there.find(Ticket.class, ticket.id);
    here.execute("update Ticket set revision = 1");
    nodes.settle();
    assertThat(there.find(Ticket.class, ticket.id).revision).isZero();

    assertThat(operator.evict(Ticket.class.getName(), ticket.id.toString())).isZero();
    nodes.settle();

    assertThat(there.find(Ticket.class, ticket.id).revision).isOne();
  }

  @Test
  void aReaderThatTheEvictionOvertakesDoesNotCacheTheOldRow() {
    nodes.settle();
    here.find(Note.class, 10L);

    SlowReader.overtake(() -> here.find(Note.class, 3L), () -> setRevisionAndEvict(3, 1));
    nodes.settle();

    assertThat(here.find(Note.class, 3L).revision).isOne();
  }

  @Test
  void aReaderThatTheEvictionOvertakesDoesNotReplaceAReleasedLock() {
    try (Session session = here.sessions().openSession()) {
      session.beginTransaction();
      session.find(Note.class, 6L).revise();
      session.flush();
      session.getTransaction().rollback();
    }
    nodes.settle();

    SlowReader.overtake(() -> here.find(Note.class, 6L), () -> setRevisionAndEvict(6, 2));

    assertCachesAgain(6, 2);
  }

  @Test
  void anUpdateThatTheEvictionOvertakesDoesNotCacheItsRow() {
    here.write(
        session -> {
          session.find(Note.class, 7L).revise();
          session.flush();
          nodes.settle();
          Application.afterTheDatabaseCommits(session, () -> setRevisionAndEvict(7, 2));
        });

    assertCachesAgain(7, 2);
  }

  @Test
  void anInsertThatTheEvictionOvertakesDoesNotCacheItsRow() {
    here.write(
        session -> {
          Note note = new Note();
          note.id = 100;
          session.persist(note);
          Application.afterTheDatabaseCommits(session, () -> setRevisionAndEvict(100, 2));
        });

    assertCachesAgain(100, 2);
  }

  @Test
  void anInsertThatAClearOvertakesDoesNotCacheItsRow() {
    // In a region of its own, as the other tests' evictions refuse inserts for a minute.
    try (var fresh = new Nodes(1, () -> Setup.of(Ticket.class))) {
      Application node = fresh.first();
      var ticket = new Ticket();
      node.write(
          session -> {
            session.persist(ticket);
            Application.afterTheDatabaseCommits(
                session,
                () -> {
                  node.execute("update Ticket set revision = 1");
                  new Actuator(node.manager()).clear(Ticket.class.getName());
                  fresh.settle();
                });
          });

      assertThat(node.find(Ticket.class, ticket.id).revision).isOne();
    }
  }

  @Test
  void aLockStays() {
    here.write(
        session -> {
          session.find(Note.class, 4L).revise();
          session.flush();
          assertThat(operator.evict(NOTES, "4")).isZero();
          nodes.settle();
          assertThat(here.find(Note.class, 4L).revision).isZero();
        });
    nodes.settle();

    assertThat(here.find(Note.class, 4L).revision).isOne();
  }

  @Test
  void noQueryGoesStaleWithTheTimestamps() {
    String query = "select revision from Note where id = 5";
    nodes.settle();
    nodes.all.forEach(node -> node.query(query, Integer.class));
    here.change(Note.class, 5, Note::revise);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> operator.evict(Application.TIMESTAMPS_REGION, "Note"));
    operator.clear(Application.TIMESTAMPS_REGION);
    nodes.settle();

    nodes.all.forEach(node -> assertThat(node.query(query, Integer.class)).containsExactly(1));
  }

  @Test
  void anIdIsEvictedForEveryTenant() {
    try (var shared = new Nodes(2, () -> Setup.of(Note.class))) {
      shared.first().fill(Note.class, 1, 0);
      revisionFor("north", shared.first());
      revisionFor("south", shared.last());
      shared.first().execute("update Note set revision = 1");
      shared.settle();
      assertThat(revisionFor("south", shared.last())).isZero();

      assertThat(new Actuator(shared.first().manager()).evict(NOTES, "1")).isOne();
      shared.settle();

      assertThat(revisionFor("north", shared.first())).isOne();
      assertThat(revisionFor("south", shared.last())).isOne();
    }
  }

  private void setRevisionAndEvict(long id, int revision) {
    here.execute("update Note set revision = %d where id = %d".formatted(revision, id));
    operator.evict(NOTES, Long.toString(id));
    nodes.settle();
  }

  private void assertCachesAgain(long id, int revision) {
    nodes.settle();
    assertThat(here.find(Note.class, id).revision).isEqualTo(revision);
    assertThat(here.statementsFor(() -> here.find(Note.class, id))).isZero();
  }

  private static int revisionFor(Object tenant, Application node) {
    try (Session session = node.sessions().withOptions().tenantIdentifier(tenant).openSession()) {
      return session.find(Note.class, 1L).revision;
    }
  }
}
