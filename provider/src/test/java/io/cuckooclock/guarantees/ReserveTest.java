package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.SharedBudget.request;
import static io.cuckooclock.guarantees.SharedBudget.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.Eviction;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A quiet cache keeps its reserve, and one large entry does not empty the others. */
class ReserveTest extends Fixture {
  private static final int MB = 1 << 20;
  private static final int SESSION = 500;
  private static final int SESSION_WEIGHT = SESSION + 80;
  private static final int PAGE = 4000;

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest(name = "{0} MB, {1} caches")
  @CsvSource({"8, 2", "8, 20", "64, 2", "64, 20"})
  void noTicketIsLostWhileTheLiveOnesFitTheReserve(int megabytes, int caches) {
    try (var budget = withCaches(megabytes, caches)) {
      var pages = budget.create("pages");
      var tickets = budget.create("tickets");
      int live = megabytes * MB / 16 / caches / SESSION_WEIGHT;
      readPages(pages, megabytes, 3 * megabytes * MB / PAGE);

      for (int ticket = 0; ticket < 5 * live; ticket++) {
        tickets.put(ticket, SESSION);
        readPages(pages, megabytes, 20);
        assertThat(ticket < live || tickets.get(ticket - live + 1) != null)
            .as("ticket %d", ticket)
            .isTrue();
      }
    }
  }

  @ParameterizedTest(name = "{0} MB, {1} caches")
  @CsvSource({"8, 2", "8, 20", "64, 2", "64, 20"})
  void theNewestSessionsOutlastHeavyTrafficHoweverManyDeadOnesCameBefore(
      int megabytes, int caches) {
    try (var budget = withCaches(megabytes, caches)) {
      var pages = budget.create("pages");
      var sessions = budget.create("sessions");
      int live = megabytes * MB / 16 / caches / SESSION_WEIGHT;
      range(-4 * live, 0).forEach(dead -> sessions.put(dead, SESSION));
      range(-4 * live, 0).forEach(sessions::get);
      IntStream.range(0, live).forEach(key -> sessions.put(key, SESSION));

      readPages(pages, megabytes, 10 * megabytes * MB / PAGE);

      assertThat(contents(sessions).keySet()).containsAll(range(0, live));
    }
  }

  @Test
  void sessionsInUseOutlastAStreamOfDeadOnes() {
    try (var budget = withCaches(8, 2)) {
      var pages = budget.create("pages");
      var sessions = budget.create("sessions");
      // They are written so early that dead ones push them out of the reserve.
      IntStream.range(0, 850).forEach(key -> sessions.put(key, SESSION));

      for (int round = 1; round <= 50; round++) {
        assertThat(sessions.getAll(range(0, 400))).as("round %d", round).hasSize(400);
        range(2000 * round, 2000 * round + 100).forEach(dead -> sessions.put(dead, SESSION));
        readPages(pages, 8, 4000);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aReserveThatIsSetHoldsUnderAnyTraffic(Eviction eviction) {
    try (var budget =
        new SharedBudget(4 * MB, "eviction=" + eviction, "cache.sessions.reserve=2MB")) {
      var sessions = budget.create("sessions");
      var other = budget.create("other");
      int held = 2 * MB / SESSION_WEIGHT;
      range(0, held).forEach(key -> sessions.put(key, SESSION));

      for (int request = 0; request < 30_000; request++) {
        int key = random.nextInt(3000);
        int bytes = random.nextInt(2 << random.nextInt(request % 100 == 0 ? 22 : 13));
        switch (random.nextInt(4)) {
          case 0 -> other.put(key, bytes);
          case 1 -> other.putIfAbsent(key, bytes);
          default -> request(other, key, bytes);
        }
      }

      assertThat(sessions.usage().entries()).isEqualTo(held);
      assertThat(budget.manager.usage().bytes()).isLessThanOrEqualTo(4 * MB);
    }
  }

  @Test
  void whatACacheHeldWhileItWasAloneIsReservedToo() {
    try (var budget = new SharedBudget(8 * MB)) {
      var sessions = budget.create("sessions");
      range(0, 200).forEach(key -> sessions.put(key, SESSION));

      readPages(budget.create("pages"), 8, 30_000);

      assertThat(sessions.usage().entries()).isEqualTo(200);
    }
  }

  @Test
  void anUnusedReserveCostsNothingAndOneOfZeroProtectsNothing() {
    try (var budget = new SharedBudget(8 * MB)) {
      budget.create("unused", sized().setReserve(4 * MB));
      var unprotected = budget.create("unprotected", sized().setReserve(0));
      var pages = budget.create("pages");
      range(0, 10).forEach(key -> unprotected.put(key, PAGE));

      readPages(pages, 8, 30_000);

      assertThat(pages.usage().bytes()).isGreaterThan(8L * MB * 99 / 100);
      assertThat(unprotected.usage().entries()).isZero();
    }
  }

  @Test
  void reservesAboveHalfOfTheBudgetAreRefusedButShrinkWithIt() {
    assertThatThrownBy(() -> new SharedBudget(8 * MB, "cache.a.reserve=3MB", "cache.b.reserve=2MB"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("cuckooclock.cache.b.reserve", "5 MB", "half", "8 MB");
    try (var budget = new SharedBudget(8 * MB)) {
      var sessions = budget.create("sessions", sized().setReserve(4 * MB));
      var pages = budget.create("pages");
      assertThatThrownBy(() -> budget.create("more", sized().setReserve(MB)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("half");
      assertThat(budget.manager.getCacheNames()).doesNotContain("more");
      range(0, 4 * MB / SESSION_WEIGHT).forEach(key -> sessions.put(key, SESSION));

      budget.manager.resizeBudget(2 * MB);
      readPages(pages, 2, 20_000);

      assertThat(sessions.usage().bytes()).isBetween(MB * 95L / 100, MB * 115L / 100);
    }
  }

  @Test
  void idleCachesGiveBackTheirPartAsMoreCachesOpen() {
    try (var budget = new SharedBudget(16 * MB)) {
      var pages = budget.create("pages");
      for (int i = 0; i < 40; i++) {
        var idle = budget.create("idle" + i);
        range(0, 600).forEach(key -> idle.put(key, PAGE));
      }

      readPages(pages, 16, 200_000);

      assertThat(pages.usage().bytes()).isGreaterThan(16L * MB * 91 / 100);
    }
  }

  @Test
  void aLargeNewcomerTakesLiveEntriesRoomOnlyWhenItsKeyReturns() {
    try (var budget = new SharedBudget(32 * MB)) {
      var rows = budget.create("rows");
      var files = budget.create("files");
      range(0, 100_000).forEach(key -> rows.put(key, 200));

      files.put(1, 30 * MB);
      assertThat(files.get(2, key -> 30 * MB)).isEqualTo(30 * MB);
      assertThat(rows.usage().entries()).isEqualTo(100_000);
      assertThat(files.usage().refusals()).isEqualTo(2);
      assertThat(files.usage().oversizedRefusals()).isZero();

      files.put(1, 30 * MB);
      assertThat(files.containsKey(1)).isTrue();
    }
  }

  @Test
  void aLargeNewcomerTakesFreeAndExpiredRoomAtOnce() {
    try (var budget = new SharedBudget(MB, "cache.rows.expire-after-write=1s")) {
      var rows = budget.create("rows");
      var files = budget.create("files");
      files.put(1, MB / 3);
      range(0, 2000).forEach(key -> rows.put(key, 200));
      budget.advance(Duration.ofSeconds(2));

      files.put(2, MB / 2);

      assertThat(contents(files)).containsOnlyKeys(1, 2);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "update, adaptive",
    "putIfAbsent, adaptive",
    "getAndPut, adaptive",
    "invoke, adaptive",
    "put, always"
  })
  void otherLargeWritesAreStoredAtOnce(String call, String admission) {
    try (var budget = new SharedBudget(MB, "cache.*.admission=" + admission)) {
      var cache = budget.create("cache");
      range(0, 5000).forEach(key -> cache.put(key, 200));

      switch (call) {
        case "update" -> {
          cache.put(-1, 1);
          cache.get(-1);
          cache.put(-1, MB / 3);
        }
        case "putIfAbsent" -> cache.putIfAbsent(-1, MB / 3);
        case "getAndPut" -> cache.getAndPut(-1, MB / 3);
        case "invoke" ->
            cache.invoke(
                -1,
                (entry, arguments) -> {
                  entry.setValue(MB / 3);
                  return null;
                });
        default -> cache.put(-1, MB / 3);
      }

      assertThat(cache.usage().refusals()).isZero();
      assertThat(cache.get(-1)).isEqualTo(MB / 3);
    }
  }

  @Test
  void iteratingIsNoUse() {
    try (var budget = new SharedBudget(MB)) {
      var cache = budget.create("lru", sized().setMaxEntries(100).setEviction(Eviction.LRU));
      IntStream.range(0, 100).forEach(key -> cache.put(key, 1));

      assertThat(contents(cache)).hasSize(100);
      IntStream.range(100, 150).forEach(key -> cache.put(key, 1));

      assertThat(contents(cache).keySet()).isEqualTo(range(50, 150));
    }
  }

  /** Leaves two of the caches for the test to create. */
  private static SharedBudget withCaches(int megabytes, int caches) {
    var budget = new SharedBudget((long) megabytes * MB);
    IntStream.range(2, caches).forEach(i -> budget.create("idle" + i));
    return budget;
  }

  /** Popular pages, of which two thirds fit. */
  private void readPages(Cache<Integer, Integer> pages, int megabytes, int requests) {
    int keys = megabytes * MB / PAGE * 3 / 2;
    random.ints(requests, 0, keys).forEach(key -> request(pages, key, PAGE));
  }
}
