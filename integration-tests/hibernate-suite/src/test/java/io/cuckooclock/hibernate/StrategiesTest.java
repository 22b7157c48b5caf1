package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static io.cuckooclock.hibernate.Application.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import io.cuckooclock.hibernate.model.Member;
import io.cuckooclock.hibernate.model.Note;
import java.util.List;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.cache.spi.access.AccessType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Entities, collections and natural ids, under each of Hibernate's concurrency strategies. */
class StrategiesTest {
  @ParameterizedTest
  @EnumSource
  void servesAnEntityItsCollectionsAndItsNaturalIdWithoutSql(AccessType strategy) {
    assertServedFromTheCache(Setup.of(Member.class).strategy(strategy));
  }

  @ParameterizedTest
  @EnumSource
  void servesStructuredEntriesWithoutSql(AccessType strategy) {
    assertServedFromTheCache(
        Setup.of(Member.class).strategy(strategy).hibernate("cache.use_structured_entries", true));
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "READ_ONLY")
  void showsEachCommittedChange(AccessType strategy) {
    try (var app = Setup.of(Member.class).strategy(strategy).start()) {
      cacheSampleMember(app);

      app.change(
          Member.class,
          1,
          member -> {
            member.nickname = "Countess";
            member.email = "lovelace@example.org";
            member.ratings.add(4);
          });

      assertThat(loadByEmail(app, "ada@example.org")).isNull();
      Member changed = loadByEmail(app, "lovelace@example.org");
      assertThat(changed.nickname).isEqualTo("Countess");
      assertThat(List.copyOf(changed.ratings)).containsExactly(5, 3, 4);
    }
  }

  @ParameterizedTest
  @EnumSource
  void forgetsADeletedEntity(AccessType strategy) {
    try (var app = Setup.of(Member.class).strategy(strategy).start()) {
      cacheSampleMember(app);

      app.delete(Member.class, 1);

      assertThat(app.find(Member.class, 1L)).isNull();
      assertThat(loadByEmail(app, "ada@example.org")).isNull();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "READ_ONLY")
  void showsAnUpdateToMoreThanTheBudget(AccessType strategy) {
    try (var app = Setup.of(Note.class).strategy(strategy).start()) {
      cacheOneNote(app);

      app.change(Note.class, 1, note -> note.resize(2 * MB));

      assertThat(app.find(Note.class, 1L).body.length()).isEqualTo(2 * MB);
      assertThat(app.usage(Note.class.getName()).oversizedRefusals()).isPositive();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "READ_ONLY")
  void showsABulkUpdate(AccessType strategy) {
    try (var app = Setup.of(Note.class).strategy(strategy).start()) {
      cacheOneNote(app);

      app.write(
          session -> session.createMutationQuery("update Note set revision = 7").executeUpdate());

      assertThat(app.find(Note.class, 1L).revision).isEqualTo(7);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"READ_WRITE", "NONSTRICT_READ_WRITE"})
  void hidesAChangeThatWasRolledBack(AccessType strategy) {
    try (var app = Setup.of(Note.class).strategy(strategy).start()) {
      cacheOneNote(app);

      try (Session session = app.sessions().openSession()) {
        session.beginTransaction();
        session.find(Note.class, 1L).revise();
        session.flush();
        session.getTransaction().rollback();
      }

      assertThat(app.find(Note.class, 1L).revision).isZero();
    }
  }

  @Test
  void servesAnUpdatedRowWithoutReadingItAgain() {
    try (var app = Setup.of(Note.class).start()) {
      cacheOneNote(app);

      app.change(Note.class, 1, Note::revise);

      assertThat(app.statementsFor(() -> assertThat(app.find(Note.class, 1L).revision).isOne()))
          .isZero();
    }
  }

  @Test
  void keepsACallersChangeToALoadedArrayOutOfTheCache() {
    try (var app = Setup.of(Member.class).start()) {
      cacheSampleMember(app);

      app.find(Member.class, 1L).photo[0] = 99;

      assertThat(app.find(Member.class, 1L).photo).isEqualTo(Member.sample().photo);
    }
  }

  private static void assertServedFromTheCache(Setup setup) {
    try (var app = setup.start()) {
      cacheSampleMember(app);

      long statements =
          app.statementsFor(
              () ->
                  assertThat(loadByEmail(app, "ada@example.org"))
                      .usingRecursiveComparison()
                      .isEqualTo(Member.sample()));

      assertThat(statements).isZero();
    }
  }

  private static void cacheSampleMember(Application app) {
    app.write(session -> session.persist(Member.sample()));
    app.sessions().getCache().evictAllRegions();
    assertThat(app.statementsFor(() -> loadByEmail(app, "ada@example.org"))).isPositive();
  }

  private static void cacheOneNote(Application app) {
    app.fill(Note.class, 1, KB);
    app.find(Note.class, 1L);
    assertThat(app.sessions().getCache().containsEntity(Note.class, 1L)).isTrue();
  }

  @SuppressWarnings("deprecation") // What replaces it in Hibernate 7 is not in 6.6.
  private static Member loadByEmail(Application app, String email) {
    return app.read(
        session -> {
          Member member = session.bySimpleNaturalId(Member.class).load(email);
          if (member != null) {
            Hibernate.initialize(member.ratings);
            Hibernate.initialize(member.loans);
          }
          return member;
        });
  }
}
