package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.hibernate.model.Note;
import java.time.Duration;
import org.hibernate.cache.spi.access.SoftLock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A guard must last as long as Hibernate's lock would, and must not keep a row out for longer. */
class GuardLifetimeTest {
  private Application app;

  @BeforeEach
  void start() {
    app =
        Setup.of(Note.class)
            .admission(Admission.ALWAYS)
            .cuckooClock("cache.*.expire-after-write", "1s")
            .start();
    app.fill(Note.class, 1, KB);
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void theLockOfAnOpenTransactionIsNeitherEvictedNorExpired() {
    app.write(
        session -> {
          session.find(Note.class, 1L).revise();
          session.flush();

          app.floodUntil(() -> app.usage(Note.class.getName()).entries() == 0);
          app.outwait(Duration.ofSeconds(59));

          assertThat(app.region(Note.class.getName()))
              .singleElement()
              .satisfies(entry -> assertThat(entry.getValue()).isInstanceOf(SoftLock.class));
          assertThat(app.find(Note.class, 1L).revision).isZero();
        });

    assertThat(app.statementsFor(() -> assertThat(app.find(Note.class, 1L).revision).isOne()))
        .isZero();
  }

  @Test
  void aFenceEndsAfterAMinute() {
    leaveAFence();

    app.outwait(Duration.ofSeconds(60));

    assertThat(isCachedByALoad()).isTrue();
  }

  @Test
  void aFenceEndsWhenTheApplicationEvictsTheRow() {
    leaveAFence();

    app.sessions().getCache().evictEntityData(Note.class, 1L);

    assertThat(isCachedByALoad()).isTrue();
  }

  @Test
  void aFenceEndsWhenTheApplicationEvictsTheRegion() {
    leaveAFence();

    app.sessions().getCache().evictEntityData(Note.class);

    assertThat(isCachedByALoad()).isTrue();
  }

  @Test
  void theNextUpdatePassesAFence() {
    leaveAFence();

    app.change(Note.class, 1, Note::revise);

    assertThat(app.statementsFor(() -> assertThat(app.find(Note.class, 1L).revision).isEqualTo(2)))
        .isZero();
  }

  private void leaveAFence() {
    app.change(Note.class, 1, Note::revise);
    app.outwait(Duration.ofSeconds(2));
    assertThat(app.sessions().getCache().containsEntity(Note.class, 1L)).isFalse();
    assertThat(isCachedByALoad()).isFalse();
  }

  private boolean isCachedByALoad() {
    app.find(Note.class, 1L);
    return app.statementsFor(() -> app.find(Note.class, 1L)) == 0;
  }
}
