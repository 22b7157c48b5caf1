package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static io.cuckooclock.hibernate.Application.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.hibernate.model.Member;
import io.cuckooclock.hibernate.model.Note;
import io.cuckooclock.hibernate.model.Row;
import io.cuckooclock.hibernate.model.VersionedNote;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.hibernate.Cache;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Hibernate caches a load whenever its key is absent. So if the cache drops what a commit left
 * there, a reader from before the commit restores the old row. Each race runs with the rules, and
 * without them to show that it is real.
 */
class SlowReaderTest {
  private static final int OTHER_ROWS = 2_000;

  /** A commit to one cached thing, and what a read of it gives before and after. */
  record Commit(
      Class<?> entity,
      Consumer<Application> prepare,
      Function<Application, Object> read,
      Consumer<Application> change,
      Predicate<Cache> isCached,
      Object before,
      Object after) {}

  /** What makes the cache drop the lock, or the row that replaced it. */
  record Pressure(String lifetime, BiConsumer<Application, BooleanSupplier> apply) {}

  private static final Pressure FLOOD = new Pressure("never", Application::floodUntil);
  private static final Pressure EXPIRY =
      new Pressure("1s", (app, gone) -> app.outwait(Duration.ofSeconds(59)));

  static List<Arguments> races() {
    var races = new ArrayList<Arguments>();
    for (Named<Commit> commit :
        List.of(
            Named.of("update", update(Note.class, Row::revise)),
            Named.of("versioned update", update(VersionedNote.class, Row::revise)),
            Named.of("delete", delete(Note.class)),
            Named.of("versioned delete", delete(VersionedNote.class)),
            Named.of("collection change", collectionChange()))) {
      races.add(Arguments.of(commit, Named.of("a flood", FLOOD)));
      races.add(Arguments.of(commit, Named.of("expiry", EXPIRY)));
    }
    // More guards than a tenth of the budget holds, so the oldest, the row's own, is folded.
    var batch = Named.of("a batch job", new Pressure("never", SlowReaderTest::batchJobAndFlood));
    races.add(Arguments.of(Named.of("update", update(Note.class, Row::revise)), batch));
    races.add(Arguments.of(Named.of("delete", delete(Note.class)), batch));
    return races;
  }

  @ParameterizedTest(name = "{0}, then {1}")
  @MethodSource("races")
  void aNewSessionSeesTheCommitInEachAdmissionMode(Commit commit, Pressure pressure) {
    for (Admission admission : Admission.values()) {
      assertThat(race(Setup.of(commit.entity()).admission(admission), commit, pressure))
          .as("admission %s", admission)
          .isEqualTo(commit.after());
    }
  }

  @ParameterizedTest(name = "{0}, then {1}")
  @MethodSource("races")
  void withoutTheRulesItSeesTheOldState(Commit commit, Pressure pressure) {
    Setup setup = Setup.of(commit.entity()).admission(Admission.ALWAYS).withoutRules();

    assertThat(race(setup, commit, pressure)).isEqualTo(commit.before());
  }

  @Test
  void aNewSessionSeesAnUpdateThatIsTooLargeToCache() {
    assertThat(raceWithA40MegabyteUpdate(Setup.of(Note.class))).isEqualTo(Optional.of(1));
  }

  @Test
  void withoutTheRulesItMissesAnUpdateThatIsTooLargeToCache() {
    assertThat(raceWithA40MegabyteUpdate(Setup.of(Note.class).withoutRules()))
        .isEqualTo(Optional.of(0));
  }

  private static Object raceWithA40MegabyteUpdate(Setup setup) {
    Commit commit =
        update(
            Note.class,
            note -> {
              note.revise();
              note.resize(40 * MB);
            });
    return race(
        setup.cuckooClock("budget", "32MB"), commit, new Pressure("never", (app, gone) -> {}));
  }

  /** Returns what a new session reads once the slow reader has finished. */
  private static Object race(Setup setup, Commit commit, Pressure pressure) {
    try (var app = setup.cuckooClock("cache.*.expire-after-write", pressure.lifetime()).start()) {
      commit.prepare().accept(app);
      BooleanSupplier gone = () -> !commit.isCached().test(app.sessions().getCache());
      SlowReader.overtake(
          () -> assertThat(commit.read().apply(app)).isEqualTo(commit.before()),
          () -> {
            commit.change().accept(app);
            pressure.apply().accept(app, gone);
            assertThat(gone.getAsBoolean()).as("the cache has dropped the key").isTrue();
          });
      return commit.read().apply(app);
    }
  }

  private static Commit update(Class<? extends Row> type, Consumer<Row> change) {
    return rowCommit(type, app -> app.change(type, 1, change), Optional.of(1));
  }

  private static Commit delete(Class<? extends Row> type) {
    return rowCommit(type, app -> app.delete(type, 1), Optional.empty());
  }

  private static Commit rowCommit(
      Class<? extends Row> type, Consumer<Application> change, Optional<Integer> after) {
    return new Commit(
        type,
        app -> app.fill(type, 1 + OTHER_ROWS, KB),
        app -> Optional.ofNullable(app.find(type, 1L)).map(row -> row.revision),
        change,
        cache -> cache.containsEntity(type, 1L),
        Optional.of(0),
        after);
  }

  private static Commit collectionChange() {
    return new Commit(
        Member.class,
        app -> app.write(session -> session.persist(Member.sample())),
        app -> app.read(session -> List.copyOf(session.find(Member.class, 1L).ratings)),
        app -> app.change(Member.class, 1, member -> member.ratings.add(4)),
        cache -> cache.containsCollection(Member.RATINGS, 1L),
        List.of(5, 3),
        List.of(5, 3, 4));
  }

  private static void batchJobAndFlood(Application app, BooleanSupplier gone) {
    app.changeAll(Note.class, 2, 1 + OTHER_ROWS, 100, (session, note) -> note.revise());
    app.floodUntil(gone);
  }
}
