package io.cuckooclock.internal.budget;

import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.table.Entry;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer that has waited for a full budget's lock charges in batches, and the limit holds. */
@SuppressWarnings("GuardedBy") // It looks inside a budget that is at rest.
class WriteBufferTest {
  /** The least limit at which 64 stripes would each hold four entries. */
  private static final int ENTRIES = 32_768;

  private static final int WEIGHT = 100;
  private static final long HOUR = TimeUnit.HOURS.toNanos(1);

  private Budget budget;
  private PlainTenant tenant;
  private int nextKey;

  @Test
  void aLoneWriterHasTheWholeLimitThoughItWaitsForAMonitor() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);

    putAfter(() -> {}, 1);

    assertThat(waits(putNew(1))).isFalse();
    assertThat(tenant.entries()).hasSize(ENTRIES);
  }

  @Test
  void aBudgetThatHasNeverEvictedSetsNothingAside() {
    open(Limit.Kind.ENTRIES, ENTRIES, null);
    IntStream.range(1, ENTRIES).forEach(unused -> putNew(1));

    contend(1);

    assertThat(tenant.entries()).hasSize(ENTRIES);
  }

  @Test
  void aSmallBudgetSetsNothingAside() {
    overfill(Limit.Kind.ENTRIES, 1000, 1);

    contend(1);

    assertThat(waits(putNew(1))).isFalse();
    assertThat(tenant.entries()).hasSize(1000);
  }

  @Test
  void afterAWaitNewEntriesAreChargedInBatchesAndCountedMeanwhile() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);
    contend(1);
    long batch = budget.writeBuffer.room();
    assertThat(batch).isBetween(4L, 32L);

    for (int round = 0; round < 3; round++) {
      int evictions = tenant.evicted.size();
      for (int i = 1; i <= batch; i++) {
        assertThat(waits(putNew(1))).isTrue();
        assertThat(tenant.usage().entries()).isEqualTo(ENTRIES - batch + i);
        assertThat(tenant.usage().admissions()).isEqualTo(nextKey);
      }
      assertThat(tenant.entries()).hasSize(ENTRIES);
      assertThat(tenant.evicted).hasSize(evictions);

      assertThat(waits(putNew(1))).isFalse();
      assertThat(tenant.evicted).hasSize(evictions + (int) batch + 1);
    }
    audit();
  }

  @Test
  void aWaitingEntryCanBeChangedOrRemoved() {
    overfill(Limit.Kind.BYTES, ENTRIES * WEIGHT * 2, WEIGHT);
    contend(WEIGHT);

    int changed = putWaiting(WEIGHT);
    assertThat(tenant.find(changed).weight()).isEqualTo(WEIGHT);
    tenant.put(changed, 2 * WEIGHT);
    audit();

    putNew(WEIGHT);
    tenant.remove(putWaiting(WEIGHT));
    audit();
  }

  @Test
  void removingAWaitingEntryEvictsNothingAndLeavesTheOthersWaiting() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);
    contend(1);
    List<Integer> keys = List.of(putWaiting(1), putWaiting(1), putWaiting(1));
    Entry<Integer, String> removed = tenant.find(keys.get(1));
    assertThat(budget.isCharged(removed)).isTrue();
    UsageSnapshot before = tenant.usage();
    tenant.evicted.clear();

    tenant.remove(keys.get(1));

    assertThat(tenant.evicted).isEmpty();
    assertThat(budget.isCharged(removed)).isFalse();
    assertThat(tenant.usage().entries()).isEqualTo(before.entries() - 1);
    assertThat(tenant.usage().admissions()).isEqualTo(before.admissions());
    assertThat(List.of(waits(keys.get(0)), waits(keys.get(2)))).containsOnly(true);
    audit();
  }

  @Test
  void anEntryThatNeedsTheWholeBudgetTakesTheWriteBuffersRoomToo() {
    int limit = ENTRIES * WEIGHT * 2;
    overfill(Limit.Kind.BYTES, limit, WEIGHT);
    contend(WEIGHT);
    putWaiting(WEIGHT);

    int heaviest =
        IntStream.iterate(limit, w -> w - 1)
            .filter(weight -> budget.couldFit(null, weight))
            .findFirst()
            .orElseThrow();
    tenant.put(-1, heaviest);

    assertThat(tenant.find(-1)).isNotNull();
    assertThat(tenant.usage().bytes() + budget.writeBuffer.room()).isLessThanOrEqualTo(limit);
    audit();
  }

  @Test
  void admittingAStripeLeavesAnotherWritersEvictionsToThatWriter() {
    int limit = ENTRIES * WEIGHT * 2;
    overfill(Limit.Kind.BYTES, limit, WEIGHT);
    contend(WEIGHT);
    int waiting = putWaiting(WEIGHT);
    tenant.afterRemoval =
        () -> {
          tenant.afterRemoval = () -> {};
          int evictions = tenant.evicted.size();
          Audit.settle(budget);
          assertThat(tenant.evicted).hasSize(evictions);
          assertThat(waits(waiting)).isFalse();
        };

    assertThat(tenant.put(waiting - 1, limit / 2)).isEqualTo(ChargeResult.STORED);

    assertThat(tenant.usage().bytes()).isLessThanOrEqualTo(limit);
  }

  @Test
  void theRoomIsGivenBackWhenTheBudgetEmptiesOrIsResized() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);
    contend(1);
    tenant.entries().stream().limit(ENTRIES / 3).forEach(e -> tenant.remove((Integer) e.key));
    putNew(1);
    assertThat(budget.writeBuffer.room()).isZero();

    IntStream.range(0, ENTRIES).forEach(unused -> putNew(1));
    contend(1);
    putWaiting(1);
    budget.resize(100);
    assertThat(tenant.entries()).hasSize(100);
    audit();
  }

  @Test
  void aClosedCacheLeavesNothingInAStripe() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);
    var closing = new PlainTenant(budget, "closing", false);
    contend(1);
    closing.put(0, 1);
    assertThat(closing.usage().entries()).isOne();

    closing.close();
    assertThat(closing.find(0).state()).isEqualTo(EntryState.EVICTABLE);

    putNew(1);
    assertThat(closing.put(1, 1)).isEqualTo(ChargeResult.CLOSED);
  }

  @Test
  void anEntryWaitsOnlyIfTheAlarmRingsBeforeItsDeadline() {
    open(Limit.Kind.ENTRIES, ENTRIES, new Reaper(Thread::new));
    try {
      IntStream.rangeClosed(0, ENTRIES).forEach(unused -> putNew(1));
      contend(1);

      tenant.put(-1, 1, 2 * HOUR, ChargeKind.CREATE);
      tenant.put(-2, 1, 3 * HOUR, ChargeKind.CREATE);

      assertThat(List.of(waits(-1), waits(-2))).containsExactly(false, true);
    } finally {
      tenant.close();
    }
  }

  @Test
  void theAlarmAdmitsWaitingEntries() {
    open(Limit.Kind.ENTRIES, ENTRIES, new Reaper(Thread::new));
    try {
      IntStream.rangeClosed(0, ENTRIES).forEach(unused -> putNew(1));
      contend(1);
      // Time stands still, so the alarm rings again and again for this entry.
      tenant.put(-1, 1, TimeUnit.MILLISECONDS.toNanos(1), ChargeKind.HOLD);

      putNew(1);
      putNew(1);

      eventually(() -> assertThat(hasWaitingEntries()).isFalse());
    } finally {
      tenant.close();
    }
  }

  @Test
  void aBatchMustEarnAdmission() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);
    contend(1);
    tenant.entries().forEach(Entry::markHit);
    int firstScanned = nextKey;
    tenant.evicted.clear();

    IntStream.range(0, 5000).forEach(unused -> putNew(1));

    assertThat(tenant.evicted.stream().filter(key -> key >= firstScanned)).hasSizeGreaterThan(4500);
  }

  @Test
  void closingTheWriteBufferAdmitsWhatWaits() {
    overfill(Limit.Kind.ENTRIES, ENTRIES, 1);
    contend(1);
    int key = putWaiting(1);

    boolean wasOpen = budget.writeBuffer.room() > 0;
    budget.resize(ENTRIES);

    assertThat(wasOpen).isTrue();
    assertThat(budget.writeBuffer.room()).isZero();
    assertThat(waits(key)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theLimitHoldsAfterEveryWrite(long seed) {
    int limit = ENTRIES * WEIGHT * 2;
    overfill(Limit.Kind.BYTES, limit, WEIGHT);
    contend(WEIGHT);
    var random = new SplittableRandom(seed);
    int waited = 0;
    for (int i = 0; i < 20_000; i++) {
      int key = nextKey - 1 - random.nextInt(40);
      int weight = 1 + random.nextInt(2 * WEIGHT);
      switch (random.nextInt(20)) {
        case 0 -> tenant.remove(key);
        case 1 -> tenant.put(key, weight);
        default -> waited += waits(putNew(weight)) ? 1 : 0;
      }
      assertThat(tenant.usage().bytes()).isLessThanOrEqualTo(limit);
    }
    assertThat(waited).isGreaterThan(10_000);
    audit();
  }

  private void open(Limit.Kind unit, long limit, Reaper reaper) {
    budget =
        new Budget(
            new Limit(unit, limit),
            Eviction.CLOCK,
            false,
            LayoutSizes.INSTANCE,
            Ticker.following(() -> 0),
            reaper);
    tenant = new PlainTenant(budget, "tenant", false);
  }

  private void overfill(Limit.Kind unit, long limit, int weight) {
    open(unit, limit, null);
    while (tenant.evicted.size() < limit / weight / 10) {
      putNew(weight);
    }
  }

  private int putNew(int weight) {
    assertThat(tenant.put(nextKey, weight, NEVER, ChargeKind.CREATE))
        .isEqualTo(ChargeResult.STORED);
    return nextKey++;
  }

  private int putWaiting(int weight) {
    int key = putNew(weight);
    assertThat(waits(key)).isTrue();
    return key;
  }

  private boolean waits(int key) {
    return tenant.find(key).state() == EntryState.UNCHARGED;
  }

  private void contend(int weight) {
    putAfter(() -> budget.writeBuffer.noteWriter(), weight);
  }

  /**
   * Puts a new key while another thread holds the lock for this step, until this one has parked.
   */
  private void putAfter(Runnable step, int weight) {
    Thread writer = Thread.currentThread();
    var held = new Semaphore(0);
    Runnable holder =
        () -> {
          budget.lock.lock();
          try {
            step.run();
            held.release();
            eventually(() -> assertThat(budget.lock.hasQueuedThread(writer)).isTrue());
          } finally {
            budget.lock.unlock();
          }
        };
    new Thread(holder).start();
    held.acquireUninterruptibly();
    putNew(weight);
  }

  private boolean hasWaitingEntries() {
    budget.lock.lock();
    try {
      return budget.writeBuffer.weightsOf(tenant.account).getCount() > 0;
    } finally {
      budget.lock.unlock();
    }
  }

  private void audit() {
    Audit.settle(budget);
    Audit.check(budget, Map.of(tenant.account, tenant.entries()));
  }
}
