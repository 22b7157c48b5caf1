package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static io.cuckooclock.hibernate.Application.MB;
import static io.cuckooclock.hibernate.Application.QUERY_REGION;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Draft;
import io.cuckooclock.hibernate.model.Member;
import io.cuckooclock.hibernate.model.Note;
import io.cuckooclock.hibernate.model.Profile;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryCacheTest {
  private static final int PAGES = 1_000;

  @ParameterizedTest
  @ValueSource(strings = {"full", "shallow"})
  void servesAnHqlQueryUntilItsTableChanges(String layout) {
    try (var app = Setup.of(Note.class).hibernate("cache.query_cache_layout", layout).start()) {
      app.fill(Note.class, 3, KB);
      Supplier<List<Note>> unrevised =
          () -> app.query("from Note where revision = 0 order by id", Note.class);
      assertThat(unrevised.get()).hasSize(3);

      assertThat(hit(app, unrevised)).extracting(note -> note.id).containsExactly(1L, 2L, 3L);

      app.change(Note.class, 2, Note::revise);

      assertThat(unrevised.get()).extracting(note -> note.id).containsExactly(1L, 3L);
    }
  }

  @Test
  void servesANativeQueryForAnEntityWithAConverterUntilItsTableChanges() {
    try (var app = Setup.of(Draft.class).start()) {
      app.fill(Draft.class, 1, KB);
      nativeDraft(app, 1);

      assertThat(hit(app, () -> nativeDraft(app, 1)).body).hasSize(KB);

      app.change(Draft.class, 1, Draft::revise);

      assertThat(nativeDraft(app, 1).revision).isOne();
    }
  }

  @Test
  void fillsTheBudgetWithNativeResultsRatherThanWithHibernatesTypes() {
    int rowBytes = 10 * KB;
    try (var app = Setup.of(Draft.class).start()) {
      app.fill(Draft.class, 300, rowBytes);

      for (long id = 1; id <= 300; id++) {
        nativeDraft(app, id);
      }

      assertThat(app.usage(QUERY_REGION).entries() * rowBytes).isBetween(MB * 8L / 10, (long) MB);
    }
  }

  @Test
  void servesACachedNullAsNull() {
    try (var app = Setup.of(Member.class).start()) {
      app.write(session -> session.persist(Member.sample()));
      Supplier<List<String>> nicknames =
          () -> app.query("select nickname from Member", String.class);
      assertThat(nicknames.get()).hasSize(1);

      assertThat(hit(app, nicknames)).containsExactly((String) null);
    }
  }

  @Test
  void keepsACallersChangesToAResultOutOfTheCache() {
    var profile = new Profile();
    profile.avatar = new byte[] {1, 2};
    profile.lastSeen = Timestamp.from(Instant.parse("2024-01-01T00:00:00Z"));
    profile.preferences = Map.of("theme", "dark");
    try (var app = Setup.of(Profile.class).start()) {
      app.write(session -> session.persist(profile));
      Supplier<Object[]> query =
          () ->
              app.query("select avatar, lastSeen, preferences from Profile", Object[].class).get(0);

      spoil(query.get());
      spoil(hit(app, query));

      assertThat(hit(app, query))
          .containsExactly(profile.avatar, profile.lastSeen, profile.preferences);
    }
  }

  /** The keys of all pages have one hash code, and are not comparable. */
  @Test
  void servesEveryPageOfOneQueryAndRemovesOnlyTheOneAskedFor() {
    try (var app = Setup.of(Draft.class).cuckooClock("budget", "8MB").start()) {
      app.fill(Draft.class, PAGES, 0);
      assertThat(app.statementsFor(() -> assertEveryPage(app))).isEqualTo(PAGES);

      assertThat(app.statementsFor(() -> assertEveryPage(app))).isZero();

      Cache<Object, Object> region = app.region(QUERY_REGION);
      assertThat(region.remove(region.iterator().next().getKey())).isTrue();
      assertThat(app.statementsFor(() -> assertEveryPage(app))).isOne();
    }
  }

  private static void assertEveryPage(Application app) {
    app.write(
        session -> {
          for (int page = 0; page < PAGES; page++) {
            assertThat(
                    session
                        .createSelectionQuery("select id from Draft order by id", Long.class)
                        .setFirstResult(page)
                        .setMaxResults(1)
                        .setCacheable(true)
                        .getResultList())
                .containsExactly(page + 1L);
          }
        });
  }

  private static void spoil(Object[] row) {
    ((byte[]) row[0])[0] = 99;
    ((Timestamp) row[1]).setNanos(99);
    ((Map<?, ?>) row[2]).clear();
  }

  private static <T> T hit(Application app, Supplier<T> query) {
    long hits = app.sessions().getStatistics().getQueryCacheHitCount();
    long statements = app.sessions().getStatistics().getPrepareStatementCount();
    T result = query.get();
    assertThat(app.sessions().getStatistics().getQueryCacheHitCount()).isEqualTo(hits + 1);
    assertThat(app.sessions().getStatistics().getPrepareStatementCount()).isEqualTo(statements);
    return result;
  }

  private static Draft nativeDraft(Application app, long id) {
    return app.read(
        session ->
            session
                .createNativeQuery(
                    "select id, revision, space(body) as body from Draft where id = ?1",
                    Draft.class)
                .addSynchronizedEntityClass(Draft.class)
                .setParameter(1, id)
                .setCacheable(true)
                .getSingleResult());
  }
}
