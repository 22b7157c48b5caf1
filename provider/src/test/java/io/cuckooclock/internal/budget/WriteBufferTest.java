package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.eviction.Policy;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.table.Entry;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer that has waited for a full budget's lock charges in batches, and the limit holds. */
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
    overfill(Unit.ENTRIES, ENTRIES, 1);

    putAfter(() -> {}, 1);

    assertThat(waits(putNew(1))).isFalse();
    assertThat(tenant.entries()).hasSize(ENTRIES);
  }

  @Test
  void aBudgetThatHasNeverEvictedSetsNothingAside() {
    open(Unit.ENTRIES, ENTRIES, null);
    IntStream.range(1, ENTRIES).forEach(unused -> putNew(1));

    contend(1);

    assertThat(tenant.entries()).hasSize(ENTRIES);
  }

  @Test
  void aSmallBudgetSetsNothingAside() {
    overfill(Unit.ENTRIES, 1000, 1);

    contend(1);

    assertThat(waits(putNew(1))).isFalse();
    assertThat(tenant.entries()).hasSize(1000);
  }

  @Test
  void afterAWaitNewEntriesAreChargedInBatchesAndCountedMeanwhile() {
    overfill(Unit.ENTRIES, ENTRIES, 1);
    contend(1);
    long batch = budget.writeBuffer.room();
    assertThat(batch).isBetween(4L, 32L);

    for (int round = 0; round < 3; round++) {
      int evictions = tenant.evicted.size();
      for (int i = 1; i <= batch; i++) {
        assertThat(waits(putNew(1))).isTrue();
        assertThat(tenant.account.read().entries()).isEqualTo(ENTRIES - batch + i);
        assertThat(tenant.account.read().admissions()).isEqualTo(nextKey);
      }
      assertThat(tenant.entries()).hasSize(ENTRIES);
      assertThat(tenant.evicted).hasSize(evictions);

      assertThat(waits(putNew(1))).isFalse();
      assertThat(tenant.evicted).hasSize(evictions + (int) batch + 1);
    }
    audit();
  }

  @Test
  void aWaitingEntryIsChargedBeforeItIsChangedOrRemoved() {
    overfill(Unit.BYTES, ENTRIES * WEIGHT * 2, WEIGHT);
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
  void anEntryThatNeedsTheWholeBudgetTakesTheWriteBuffersRoomToo() {
    int limit = ENTRIES * WEIGHT * 2;
    overfill(Unit.BYTES, limit, WEIGHT);
    contend(WEIGHT);
    putWaiting(WEIGHT);

    int heaviest =
        IntStream.iterate(limit, w -> w - 1)
            .filter(budget.room::couldFit)
            .findFirst()
            .orElseThrow();
    tenant.put(-1, heaviest);

    assertThat(tenant.find(-1)).isNotNull();
    assertThat(tenant.account.read().bytes() + budget.writeBuffer.room())
        .isLessThanOrEqualTo(limit);
    audit();
  }

  @Test
  void admittingAStripeLeavesAnotherWritersEvictionsToThatWriter() {
    int limit = ENTRIES * WEIGHT * 2;
    overfill(Unit.BYTES, limit, WEIGHT);
    contend(WEIGHT);
    int waiting = putWaiting(WEIGHT);
    tenant.afterDiscard =
        () -> {
          tenant.afterDiscard = () -> {};
          int evictions = tenant.evicted.size();
          Audit.settle(budget);
          assertThat(tenant.evicted).hasSize(evictions);
          assertThat(waits(waiting)).isFalse();
        };

    assertThat(tenant.put(waiting - 1, limit / 2)).isEqualTo(ChargeResult.STORED);

    assertThat(tenant.account.read().bytes()).isLessThanOrEqualTo(limit);
  }

  @Test
  void theRoomIsGivenBackWhenTheBudgetEmptiesOrIsResized() {
    overfill(Unit.ENTRIES, ENTRIES, 1);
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
    overfill(Unit.ENTRIES, ENTRIES, 1);
    var closing = new PlainTenant(budget, "closing", false);
    contend(1);
    closing.put(0, 1);
    assertThat(closing.account.read().entries()).isOne();

    closing.account.close();
    assertThat(closing.find(0).state()).isEqualTo(Ledger.EVICTABLE);

    putNew(1);
    assertThat(closing.put(1, 1)).isEqualTo(ChargeResult.CLOSED);
  }

  @Test
  void anEntryWaitsOnlyIfTheAlarmRingsBeforeItsDeadline() {
    open(Unit.ENTRIES, ENTRIES, new Reaper(Thread::new));
    try {
      IntStream.rangeClosed(0, ENTRIES).forEach(unused -> putNew(1));
      contend(1);

      tenant.put(-1, 1, 2 * HOUR, ChargeKind.CREATE);
      tenant.put(-2, 1, 3 * HOUR, ChargeKind.CREATE);

      assertThat(List.of(waits(-1), waits(-2))).containsExactly(false, true);
    } finally {
      tenant.account.close();
    }
  }

  @Test
  void theAlarmAdmitsWaitingEntries() {
    open(Unit.ENTRIES, ENTRIES, new Reaper(Thread::new));
    try {
      IntStream.rangeClosed(0, ENTRIES).forEach(unused -> putNew(1));
      contend(1);
      // Time stands still, so the alarm rings again and again for this entry.
      tenant.put(-1, 1, TimeUnit.MILLISECONDS.toNanos(1), ChargeKind.HOLD);

      putNew(1);
      putNew(1);

      await(() -> !hasWaitingEntries());
    } finally {
      tenant.account.close();
    }
  }

  @Test
  void aBatchMustEarnAdmission() {
    overfill(Unit.ENTRIES, ENTRIES, 1);
    contend(1);
    tenant.entries().forEach(Entry::markHit);
    int firstScanned = nextKey;
    tenant.evicted.clear();

    IntStream.range(0, 5000).forEach(unused -> putNew(1));

    assertThat(tenant.evicted.stream().filter(key -> key >= firstScanned)).hasSizeGreaterThan(4500);
  }

  @Test
  void closingTheWriteBufferAdmitsWhatWaits() {
    overfill(Unit.ENTRIES, ENTRIES, 1);
    contend(1);
    int key = putWaiting(1);

    budget.lockAsIs(0);
    boolean wasOpen = budget.writeBuffer.close();
    budget.unlock();

    assertThat(wasOpen).isTrue();
    assertThat(waits(key)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theLimitHoldsAfterEveryWrite(long seed) {
    int limit = ENTRIES * WEIGHT * 2;
    overfill(Unit.BYTES, limit, WEIGHT);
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
      assertThat(tenant.account.read().bytes()).isLessThanOrEqualTo(limit);
    }
    assertThat(waited).isGreaterThan(10_000);
    audit();
  }

  private void open(Unit unit, long limit, Reaper reaper) {
    var capacity = new Capacity(unit, limit, Policy.CLOCK);
    budget = new Budget(capacity, LayoutSizes.INSTANCE, Ticker.following(() -> 0), reaper);
    tenant = new PlainTenant(budget, "tenant", false);
  }

  private void overfill(Unit unit, long limit, int weight) {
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
    return tenant.find(key).state() == Ledger.OUT;
  }

  private void contend(int weight) {
    putAfter(() -> budget.writeBuffer.visit(false), weight);
  }

  /**
   * Puts a new key while another thread holds the lock for this step, until this one has parked.
   */
  private void putAfter(Runnable step, int weight) {
    Thread writer = Thread.currentThread();
    var held = new Semaphore(0);
    Runnable holder =
        () -> {
          budget.lock();
          step.run();
          held.release();
          await(() -> LockSupport.getBlocker(writer) instanceof BudgetLock);
          budget.unlock();
        };
    new Thread(holder).start();
    held.acquireUninterruptibly();
    putNew(weight);
  }

  private boolean hasWaitingEntries() {
    budget.lockAsIs(0);
    try {
      return budget.writeBuffer.weightsOf(tenant.account.share).getCount() > 0;
    } finally {
      budget.unlock();
    }
  }

  private static void await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - start).isLessThan(TimeUnit.MINUTES.toNanos(1));
      LockSupport.parkNanos(100_000);
    }
  }

  private void audit() {
    Audit.settle(budget);
    Audit.check(budget, Map.of(tenant.account, tenant.entries()));
  }
}
