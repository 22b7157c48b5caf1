package io.cuckooclock.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.cache.Cache;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Spring and operators empty caches with no regard for the locks and timestamps in them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClearingTest {
  enum Route {
    CLEAR,
    REMOVE_ALL,
    KEY_BY_KEY;

    void empty(Cache<Object, Object> cache) {
      switch (this) {
        case CLEAR -> cache.clear();
        case REMOVE_ALL -> cache.removeAll();
        case KEY_BY_KEY -> cache.forEach(entry -> cache.removeAll(Set.of(entry.getKey())));
      }
    }
  }

  private Application app;
  private long id;

  @BeforeAll
  void start() {
    app = Setup.of(Note.class).start();
    app.fill(Note.class, 20, 0);
  }

  @AfterAll
  void stop() {
    app.close();
  }

  @BeforeEach
  void takeAnotherRow() {
    id++;
  }

  @ParameterizedTest
  @EnumSource
  void aQueryResultStaysOutdatedWithoutItsTimestamp(Route route) {
    queryRevision();
    app.change(Note.class, id, Note::revise);

    route.empty(app.region(Application.TIMESTAMPS_REGION));

    assertThat(queryRevision()).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aRowThatIsBeingChangedIsNotCachedWithoutItsLock(Route route) {
    List<Integer> seen = new ArrayList<>();

    app.write(
        session -> {
          session.find(Note.class, id).revise();
          session.flush();
          emptyAll(route);
          read(seen::add);
          Application.afterTheDatabaseCommits(session, () -> read(seen::add));
        });
    read(seen::add);

    assertThat(seen).containsExactly(0, 0, 1, 1, 1, 1);
    assertThat(app.statementsFor(() -> app.find(Note.class, id))).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void anInsertThatIsSlowToCacheItsRowDoesNotUndoALaterUpdate(Route route) {
    long inserted = 100 + id;

    app.write(
        session -> {
          Note note = new Note();
          note.id = inserted;
          session.persist(note);
          Application.afterTheDatabaseCommits(
              session,
              () -> {
                app.change(Note.class, inserted, Note::revise);
                emptyAll(route);
                awaitNextMillisecond();
              });
        });

    assertThat(app.find(Note.class, inserted).revision).isOne();
  }

  private void emptyAll(Route route) {
    app.manager().getCacheNames().forEach(name -> route.empty(app.region(name)));
  }

  private void read(Consumer<Integer> revisions) {
    awaitNextMillisecond();
    revisions.accept(app.find(Note.class, id).revision);
    revisions.accept(queryRevision());
  }

  private int queryRevision() {
    return app.query("select revision from Note where id = ?1", Integer.class, id).get(0);
  }

  /** Hibernate's timestamps follow the wall clock. */
  private static void awaitNextMillisecond() {
    for (long now = System.currentTimeMillis(); System.currentTimeMillis() == now; ) {
      Thread.onSpinWait();
    }
  }
}
