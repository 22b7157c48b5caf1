package io.cuckooclock.internal.hibernate;

import static io.cuckooclock.internal.store.ClockedManager.BUDGET;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.store.ClockedManager;
import io.cuckooclock.internal.store.Invariants;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.Item;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.SoftLockImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Holds, fences and merging. The Hibernate modules run the races that these prevent. */
class SoftLockGuardTest {
  private static final SoftLockImpl HELD = new SoftLockImpl(1);
  private static final SoftLockImpl RELEASED = new SoftLockImpl(0);
  private static final Item OLD_SESSIONS_ROW = new Item("old", 0);
  private static final Item NEW_SESSIONS_ROW = new Item("new", Long.MAX_VALUE - 1);

  /** Enough that their fences outgrow a tenth of the budget many times. */
  private static final int MANY = 20_000;

  @RegisterExtension final ClockedManager manager = new ClockedManager();

  @Test
  void aHeldLockIsNotEvictedUntilAMinuteHasPassed() {
    var region = regionOfOneEntry();
    region.put(0, HELD);

    manager.advance(Duration.ofSeconds(59));
    region.cleanUp();
    region.put(1, NEW_SESSIONS_ROW);
    assertThat(region.get(0)).isSameAs(HELD);

    manager.advance(Duration.ofSeconds(1));
    region.cleanUp();
    region.put(1, NEW_SESSIONS_ROW);
    assertThat(region.get(0)).isNull();
    Invariants.check(region);
  }

  @Test
  void aHeldLockOutlivesTheRegionsLifetimeEvenIfItIsRead() {
    var second = new javax.cache.expiry.Duration(TimeUnit.SECONDS, 1);
    var region = region(settings().setExpiryPolicyFactory(TouchedExpiryPolicy.factoryOf(second)));
    region.put(0, HELD);
    assertThat(region.get(0)).isSameAs(HELD);

    manager.advance(Duration.ofSeconds(59));
    assertThat(region.get(0)).isSameAs(HELD);

    region.put(0, NEW_SESSIONS_ROW);
    manager.advance(Duration.ofSeconds(1));
    assertThat(region.get(0)).as("the row has the region's lifetime").isNull();
  }

  @Test
  void locksAreAdmittedAtTheirFirstSighting() {
    var region = region(settings().setAdmission(Admission.SECOND_SIGHTING));

    region.put(0, HELD);
    region.put(1, RELEASED);
    region.put(2, NEW_SESSIONS_ROW);

    assertThat(region).extracting(entry -> entry.getKey()).containsExactlyInAnyOrder(0, 1);
  }

  @Test
  void anEvictedRowLeavesAFenceForAMinute() {
    var region = regionOfOneEntry();
    region.put(0, HELD);
    region.put(0, NEW_SESSIONS_ROW);
    region.put(1, NEW_SESSIONS_ROW);

    manager.advance(Duration.ofSeconds(59));
    assertThat(takes(region, 0, NEW_SESSIONS_ROW)).isFalse();

    manager.advance(Duration.ofSeconds(1));
    assertThat(takes(region, 0, OLD_SESSIONS_ROW)).isTrue();
  }

  @Test
  void aReleasedLockIsEvictedAndLeavesAFenceThatOnlyALockPasses() {
    var region = regionOfOneEntry();
    region.put(0, HELD);
    region.put(0, RELEASED);
    region.put(1, NEW_SESSIONS_ROW);

    assertThat(region.containsKey(0)).isFalse();
    assertThat(takes(region, 0, NEW_SESSIONS_ROW)).isFalse();
    assertThat(takes(region, 0, HELD)).isTrue();
  }

  @Test
  void aRowTooLargeToStoreStillReplacesTheLockWithAFence() {
    var region = region(settings());
    region.put(0, HELD);

    region.put(0, new Item(new byte[BUDGET], 1));

    assertThat(region.containsKey(0)).isFalse();
    assertThat(takes(region, 0, OLD_SESSIONS_ROW)).isFalse();
    Invariants.check(region);
  }

  @Test
  void theFencesOfAllRegionsTogetherMayTakeATenthOfTheBudget() {
    Budget budget = ((CuckooCache<?, ?>) region(settings())).store().budget();
    var first = new FenceAllowance(budget);

    first.add(BUDGET / 10);
    assertThat(first.isExceeded()).isFalse();
    new FenceAllowance(budget).add(1);

    assertThat(first.isExceeded()).isTrue();
  }

  @Test
  void mergedFencesRefuseOnlyOlderSessionsAndOnlyForAMinute() {
    var region = region(settings().setAdmission(Admission.ALWAYS));
    releaseManyLocks(region);

    assertThat(takes(region, -1, OLD_SESSIONS_ROW)).isFalse();
    assertThat(takes(region, -2, NEW_SESSIONS_ROW)).isTrue();

    manager.advance(Duration.ofSeconds(60));
    assertThat(takes(region, -1, OLD_SESSIONS_ROW)).isTrue();
  }

  @Test
  void releasedLocksAndTheirFencesKeepToTheBudget() {
    var region = region(settings());

    releaseManyLocks(region);

    assertThat(region.usage().bytes()).isLessThanOrEqualTo(BUDGET);
    assertThat(region.usage().evictions()).isPositive();
    Invariants.check(region);
  }

  @Test
  void aSmallerBudgetMergesFencesAndStillTakesRows() {
    manager.get().resizeBudget(32L * BUDGET);
    var region = region(settings());
    releaseManyLocks(region);

    manager.get().resizeBudget(BUDGET / 2);

    assertThat(region.usage().bytes()).isLessThanOrEqualTo(BUDGET / 2);
    assertThat(takes(region, -1, NEW_SESSIONS_ROW)).isTrue();
    assertThat(takes(region, -2, OLD_SESSIONS_ROW)).isFalse();
  }

  @Test
  void clearingRefundsEveryFenceButAHoldLastsItsMinute() {
    var region = region(settings());
    releaseManyLocks(region);
    region.put(0, HELD);

    region.clear();

    assertThat(region.usage().bytes() - region.usage().filterBytes()).isLessThan(8 * 1024);
    assertThat(takes(region, 0, NEW_SESSIONS_ROW)).isFalse();
    assertThat(takes(region, MANY - 1, NEW_SESSIONS_ROW)).isTrue();
    assertThat(takes(region, 1, OLD_SESSIONS_ROW)).isFalse();
    manager.advance(Duration.ofSeconds(60));
    region.cleanUp();
    assertThat(takes(region, 0, NEW_SESSIONS_ROW)).isTrue();
    Invariants.check(region);
  }

  private static void releaseManyLocks(CuckooClockCache<Integer, Object> region) {
    for (int key = 0; key < MANY; key++) {
      region.put(key, HELD);
      region.put(key, RELEASED);
    }
  }

  private static boolean takes(CuckooClockCache<Integer, Object> region, int key, Object value) {
    region.put(key, value);
    return value.equals(region.get(key));
  }

  private static CuckooClockConfiguration<Integer, Object> settings() {
    return new CuckooClockConfiguration<>();
  }

  private CuckooClockCache<Integer, Object> regionOfOneEntry() {
    return region(settings().setMaxEntries(1).setEviction(Eviction.LRU));
  }

  private CuckooClockCache<Integer, Object> region(
      CuckooClockConfiguration<Integer, Object> settings) {
    return manager.create("region", settings);
  }
}
