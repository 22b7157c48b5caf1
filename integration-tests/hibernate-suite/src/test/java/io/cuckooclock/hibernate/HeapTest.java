package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static io.cuckooclock.hibernate.Application.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Draft;
import io.cuckooclock.hibernate.model.Note;
import io.cuckooclock.hibernate.model.Row;
import java.lang.management.ManagementFactory;
import java.util.function.ObjLongConsumer;
import org.hibernate.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/**
 * Sends 200 MB of rows through the cache, and measures how much the live heap has grown. Whatever
 * is left behind counts, charged or not. The JVM's heap is smaller than the rows.
 */
@Tag("small-heap")
class HeapTest {
  private static final int WARM_UP_ROWS = 20;

  /** How many rows, and each one's size as an SQL expression of its id, {@code x}. */
  private record Rows(Class<? extends Row> type, long count, String bytes) {
    /** Eleven sizes from 64 bytes to 64 KB, in turn. */
    static Rows mixed(Class<? extends Row> type) {
      return new Rows(type, 17_700, "64 * power(2, mod(x, 11))");
    }

    static Rows ofSize(int bytes) {
      return new Rows(Note.class, 200L * MB / bytes, Integer.toString(bytes));
    }
  }

  private String testName;

  @BeforeAll
  static void requireASmallHeap() {
    assertThat(Runtime.getRuntime().maxMemory()).as("the heap").isLessThan(200L * MB);
  }

  @BeforeEach
  void rememberName(TestInfo test) {
    testName = test.getDisplayName();
  }

  @Test
  void reading() {
    assertThat(shareOf32Megabytes(Rows.mixed(Note.class), HeapTest::findEach))
        .isBetween(0.80, 1.05);
  }

  @Test
  void readingWithNoSettings() {
    try (var app = Setup.of(Note.class).startAsUsersDo()) {
      assertThat(app.manager().usage().budget()).hasValue(Runtime.getRuntime().maxMemory() / 4);
      assertThat(shareOfBudget(app, Rows.mixed(Note.class), HeapTest::findEach))
          .isBetween(0.80, 1.05);
    }
  }

  @Test
  void querying() {
    assertThat(shareOf32Megabytes(Rows.mixed(Draft.class), queryEach(Draft.class)))
        .isBetween(0.80, 1.05);
  }

  @Test
  void queryingCachedEntitiesByTheirIds() {
    Setup setup = Setup.of(Note.class).hibernate("cache.query_cache_layout", "auto");
    try (var app = setup.cuckooClock("budget", "32MB").start()) {
      assertThat(shareOfBudget(app, Rows.mixed(Note.class), queryEach(Note.class)))
          .isBetween(0.80, 1.05);
    }
  }

  /**
   * By default Hibernate puts the same strings into the result and into the entity's region. Either
   * entry may outlive the other, so each is charged in full, and as little as half is really held.
   */
  @Test
  void queryingCachedEntitiesInFull() {
    assertThat(shareOf32Megabytes(Rows.mixed(Note.class), queryEach(Note.class)))
        .isBetween(0.50, 1.05);
  }

  @Test
  void updating() {
    assertThat(shareOf32Megabytes(Rows.mixed(Note.class), updateInBatchesOf(100)))
        .isBetween(0.80, 1.05);
  }

  @Test
  void updatingLargeRows() {
    assertThat(shareOf32Megabytes(Rows.ofSize(MB), updateInBatchesOf(5))).isBetween(0.80, 1.05);
  }

  @Test
  void updatingSmallRows() {
    assertThat(shareOf32Megabytes(Rows.ofSize(2 * KB), updateInBatchesOf(500)))
        .isBetween(0.80, 1.05);
  }

  /** Each delete leaves a lock that nothing replaces: here, over twice the budget of them. */
  @Test
  void deleting() {
    try (var app = Setup.of(Note.class).cuckooClock("budget", "4MB").start()) {
      double share =
          shareOfBudget(
              app,
              new Rows(Note.class, 60_000, "100"),
              (same, count) -> same.changeAll(Note.class, 1, count, 500, Session::remove));

      assertThat(share).isLessThan(1.05);
    }
  }

  private static void findEach(Application app, long count) {
    for (long id = 1; id <= count; id++) {
      app.find(Note.class, id);
    }
  }

  private static ObjLongConsumer<Application> queryEach(Class<? extends Row> type) {
    String hql = "from " + type.getSimpleName() + " where id between ?1 and ?2";
    return (app, count) -> {
      for (long id = 1; id <= count; id += 5) {
        app.query(hql, type, id, id + 4);
      }
    };
  }

  private static ObjLongConsumer<Application> updateInBatchesOf(int batch) {
    return (app, count) ->
        app.changeAll(Note.class, 1, count, batch, (session, note) -> note.revise());
  }

  private double shareOf32Megabytes(Rows rows, ObjLongConsumer<Application> work) {
    try (var app = Setup.of(rows.type()).cuckooClock("budget", "32MB").start()) {
      return shareOfBudget(app, rows, work);
    }
  }

  private double shareOfBudget(Application app, Rows rows, ObjLongConsumer<Application> work) {
    // Hibernate and H2 load classes and keep plans on first use, which is not the cache's doing.
    app.fill(rows.type(), WARM_UP_ROWS, 1);
    work.accept(app, WARM_UP_ROWS);
    app.sessions().getCache().evictAllRegions();
    long before = liveHeapWithoutTheTable(app, rows);

    app.fill(rows.type(), rows.count(), rows.bytes());
    work.accept(app, rows.count());

    long growth = liveHeapWithoutTheTable(app, rows) - before;
    double share = (double) growth / app.manager().usage().budget().orElseThrow();
    System.out.printf("%s leaves %.3f of the budget on the heap%n", testName, share);
    return share;
  }

  private static long liveHeapWithoutTheTable(Application app, Rows rows) {
    app.fill(rows.type(), 0, 0);
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
