package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.QUERY_REGION;
import static io.cuckooclock.hibernate.Application.TIMESTAMPS_REGION;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Draft;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.hibernate.Session;
import org.hibernate.SessionEventListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hibernate takes a table with no timestamp as never updated, and then serves old results. */
class TimestampsTest {
  /** Ways to lose a timestamp while the result that it outdates stays. */
  enum Loss {
    EVICTION(
        setup -> setup.cuckooClock("cache.*" + QUERY_REGION + ".budget", "1MB"),
        app -> app.floodUntil(() -> app.usage(TIMESTAMPS_REGION).entries() == 0)),
    EXPIRY(
        setup ->
            setup
                .cuckooClock("cache.*.expire-after-write", "1s")
                .cuckooClock("cache.*" + QUERY_REGION + ".expire-after-write", "1h"),
        app -> app.outwait(Duration.ofSeconds(2)));

    @SuppressWarnings("ImmutableEnumChecker") // These lambdas have no state.
    private final UnaryOperator<Setup> settings;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Consumer<Application> cause;

    Loss(UnaryOperator<Setup> settings, Consumer<Application> cause) {
      this.settings = settings;
      this.cause = cause;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQuerySeesAnUpdateWhoseTimestampWouldBeLost(Loss loss) {
    assertThat(revisionSeenAfter(loss, Setup.of(Draft.class))).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void withoutTheRulesItSeesTheOldResult(Loss loss) {
    assertThat(revisionSeenAfter(loss, Setup.of(Draft.class).withoutRules())).isZero();
  }

  @Test
  void theRegionIsKnownBehindAPrefix() {
    Setup setup = Setup.of(Draft.class).hibernate("cache.region_prefix", "shop");

    assertThat(revisionSeenAfter(Loss.EXPIRY, setup)).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.hibernate.cache.spi.TimestampsRegion",
        "org.hibernate.cache.spi.UpdateTimestampsCache"
      })
  void theRegionIsKnownByItsOlderNames(String name) {
    assertThat(revisionSeenAfter(Loss.EXPIRY, Setup.of(Draft.class).cuckooClock("caches", name)))
        .isOne();
  }

  @Test
  void noPatternLimitsTheRegionOrRefusesItsWrites() {
    Setup setup =
        Setup.of(Draft.class)
            .cuckooClock("cache.*.max-entries", "1")
            .cuckooClock("cache.*.admission", "second-sighting");
    try (var app = setup.start()) {
      var timestamps = app.region(TIMESTAMPS_REGION);

      timestamps.put("Author", 1L);
      timestamps.put("Book", 2L);

      assertThat(timestamps.containsKey("Author")).isTrue();
      assertThat(timestamps.containsKey("Book")).isTrue();
    }
  }

  @Test
  void aCommitThatIsSlowToPutItsTimestampDoesNotHideALaterOne() {
    assertThat(revisionSeenAfterOvertakingACommit(Setup.of(Draft.class))).isEqualTo(2);
  }

  @Test
  void withoutTheRulesItHidesTheLaterOne() {
    assertThat(revisionSeenAfterOvertakingACommit(Setup.of(Draft.class).withoutRules())).isOne();
  }

  private static int revisionSeenAfter(Loss loss, Setup setup) {
    try (var app = loss.settings.apply(setup).start()) {
      app.fill(Draft.class, 1, 0);
      queryRevision(app);
      app.change(Draft.class, 1, Draft::revise);

      loss.cause.accept(app);

      return queryRevision(app);
    }
  }

  private static int revisionSeenAfterOvertakingACommit(Setup setup) {
    try (var app = setup.start()) {
      app.fill(Draft.class, 1, 0);
      var overtaker =
          new BeforeSecondPut(
              () -> {
                queryRevision(app);
                app.change(Draft.class, 1, Draft::revise);
              });

      try (Session slow = app.sessions().withOptions().eventListeners(overtaker).openSession()) {
        slow.beginTransaction();
        slow.find(Draft.class, 1L).revise();
        slow.getTransaction().commit();
      }

      return queryRevision(app);
    }
  }

  private static int queryRevision(Application app) {
    return app.query("select revision from Draft", Integer.class).get(0);
  }

  /** A commit puts a timestamp on flushing, and another, read just before, once it is done. */
  @SuppressWarnings("serial") // Never serialized.
  private static final class BeforeSecondPut implements SessionEventListener {
    private final Runnable action;
    private int puts;

    BeforeSecondPut(Runnable action) {
      this.action = action;
    }

    @Override
    public void cachePutStart() {
      if (++puts == 2) {
        action.run();
      }
    }
  }
}
