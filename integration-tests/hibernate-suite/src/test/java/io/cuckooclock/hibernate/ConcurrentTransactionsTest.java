package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.hibernate.model.Filler;
import io.cuckooclock.hibernate.model.Note;
import java.util.List;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
class ConcurrentTransactionsTest {
  /** One run nearly always shows a stale read, but that is up to the scheduler. */
  private static final int ATTEMPTS = 20;

  @ParameterizedTest
  @EnumSource
  void neverReadAStaleOrDeletedRowAfterACommit(Admission admission) throws Exception {
    try (var app = Setup.of(Note.class, Filler.class).admission(admission).start()) {
      assertThat(Contention.run(app, 1)).isEmpty();

      Statistics statistics = app.sessions().getStatistics();
      assertThat(statistics.getEntityStatistics(Note.class.getName()).getCacheHitCount())
          .isPositive();
      assertThat(statistics.getQueryCacheHitCount()).isPositive();
      assertThat(app.usage(Note.class.getName()).evictions()).isPositive();
      assertThat(app.manager().usage().bytes()).isLessThan(MB * 105L / 100);
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutTheRulesTheyDo(Admission admission) throws Exception {
    List<String> staleReads = List.of();
    for (int seed = 1; seed <= ATTEMPTS && staleReads.isEmpty(); seed++) {
      try (var app =
          Setup.of(Note.class, Filler.class).admission(admission).withoutRules().start()) {
        staleReads = Contention.run(app, seed);
      }
    }

    assertThat(staleReads).isNotEmpty();
  }
}
