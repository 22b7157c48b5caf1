package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.eviction.Policy;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BudgetTest {
  private static final long SECOND = 1_000_000_000;
  private static final int LIMIT = 100_000;

  private final AtomicLong time = new AtomicLong();
  private Budget budget;

  @ParameterizedTest
  @EnumSource(Policy.class)
  void theBooksBalanceAndTheLimitHoldsUnderRandomUse(Policy policy) {
    PlainTenant first = tenant(Unit.BYTES, LIMIT, policy);
    PlainTenant second = new PlainTenant(budget, "second", false);
    second.announcesExpiry = true;
    var random = new Random(policy.name().hashCode());
    for (int step = 0; step < 4000; step++) {
      PlainTenant tenant = random.nextBoolean() ? first : second;
      int key = random.nextInt(300);
      long deadline = random.nextInt(3) == 0 ? NEVER : time.get() + random.nextLong(20 * SECOND);
      switch (random.nextInt(20)) {
        case 0, 1 -> tenant.remove(key);
        case 2 -> time.addAndGet(random.nextLong(SECOND));
        case 3 -> tenant.account.reap();
        case 4 -> tenant.takeAllOverdue();
        default ->
            assertThat(tenant.put(key, 1 + random.nextInt(2000), deadline, ChargeKind.CREATE))
                .isEqualTo(ChargeResult.STORED);
      }
      assertThat(first.account.read().bytes() + second.account.read().bytes())
          .isBetween(budget.room.used() - 2, Math.min(budget.room.used(), LIMIT));
      if (step % 20 == 0) {
        Audit.check(
            budget, Map.of(first.account, first.entries(), second.account, second.entries()));
      }
    }
    second.takeAllOverdue();
    assertThat(first.evicted).isNotEmpty();
    assertThat(second.expired).isNotEmpty();
    List<Entry<?, ?>> all = new ArrayList<>(first.entries());
    all.addAll(second.entries());
    assertThat(Audit.drainPolicy(budget)).containsExactlyInAnyOrderElementsOf(all);
  }

  @Test
  void deadEntriesGoBeforeLiveOnes() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 3, Policy.LRU);
    tenant.put(1, 1);
    tenant.put(2, 1, 1000 * SECOND, ChargeKind.CREATE);
    tenant.put(3, 1);
    time.set(1001 * SECOND);
    tenant.put(4, 1);

    assertThat(tenant.expired).containsExactly(2);
    assertThat(tenant.evicted).isEmpty();
  }

  @Test
  void aVictimThatIsDueWithinTheTickExpires() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 1, Policy.LRU);
    tenant.put(1, 1, 5, ChargeKind.CREATE);
    time.set(5);
    tenant.put(2, 1);
    assertThat(tenant.expired).containsExactly(1);
  }

  @Test
  void writersTakeTheRoomOfEntriesThatAwaitTheirEventUpToAQuarter() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.LRU);
    tenant.announcesExpiry = true;
    IntStream.range(0, 9).forEach(key -> tenant.put(key, 10_000, SECOND, ChargeKind.CREATE));
    time.set(2 * SECOND);
    IntStream.range(10, 13).forEach(key -> tenant.put(key, 10_000));
    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.wakes).isEqualTo(1);

    tenant.put(13, 10_000);
    assertThat(tenant.evicted).containsExactly(10);
    tenant.takeAllOverdue();
    assertThat(tenant.expired).hasSize(9);
    Audit.check(budget, Map.of(tenant.account, tenant.entries()));

    tenant.put(20, 100, 3 * SECOND, ChargeKind.CREATE);
    time.set(3 * SECOND);
    tenant.account.reap();
    assertThat(tenant.wakes).isEqualTo(2);
  }

  @Test
  void aClaimedVictimIsUnchargedAndLeftToItsOwner() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 1, Policy.LRU);
    tenant.put(1, 1);
    Entry<Integer, String> busy = tenant.claim(1);
    assertThat(tenant.account.isCharged(busy)).isTrue();
    tenant.put(2, 1);

    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.account.isCharged(busy)).isFalse();
    assertThat(busy.release()).isEqualTo(Mark.UNCHARGED);
  }

  @Test
  void whatCannotFitEvictsNothing() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.CLOCK);
    tenant.put(1, 30_000, NEVER, ChargeKind.HOLD);
    tenant.put(2, 100);
    tenant.put(3, 100);

    assertThat(tenant.put(3, 69_900)).isEqualTo(ChargeResult.TOO_LARGE);
    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.account.read().entries()).isEqualTo(2);
  }

  @Test
  void aHugeEntryFitsOnceTableAndHistoryHaveShrunk() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.CLOCK);
    IntStream.range(0, 3000).forEach(key -> tenant.put(key, 64));

    assertThat(tenant.put(-1, 94_000)).isEqualTo(ChargeResult.STORED);
    assertThat(tenant.account.read().bytes()).isBetween(94_000L, (long) LIMIT);
  }

  @Test
  void aHeldEntryStaysUntilItsHoldEnds() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 2, Policy.LRU);
    tenant.put(0, 1, NEVER, ChargeKind.HOLD);
    IntStream.range(1, 4).forEach(key -> tenant.put(key, 1));
    assertThat(tenant.evicted).containsExactly(1, 2);

    tenant.account.endHold(tenant.find(0));
    IntStream.range(4, 6).forEach(key -> tenant.put(key, 1));
    assertThat(tenant.evicted).containsExactly(1, 2, 3, 0);
  }

  @Test
  void aHitReachesAPolicyThatOrdersByHits() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 2, Policy.LRU);
    tenant.put(1, 1);
    tenant.put(2, 1);
    tenant.account.recordHit(tenant.find(1));
    tenant.put(3, 1);
    assertThat(tenant.evicted).containsExactly(2);
  }

  @Test
  void aMovedDeadlineIsKept() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 10, Policy.CLOCK);
    tenant.put(1, 1, SECOND, ChargeKind.CREATE);
    tenant.put(2, 1, 100 * SECOND, ChargeKind.CREATE);
    tenant.find(1).moveDeadline(SECOND, 50 * SECOND);
    tenant.find(2).moveDeadline(100 * SECOND, SECOND);
    tenant.account.reschedule(tenant.find(2), 0);

    time.set(2 * SECOND);
    tenant.account.reapIfUnattended();
    assertThat(tenant.expired).containsExactly(2);
    time.set(50 * SECOND);
    tenant.account.reap();
    assertThat(tenant.expired).containsExactly(2, 1);
  }

  @Test
  void secondSightingRemembersPerCacheAndForgetsOnRequest() {
    budget = budget(Unit.ENTRIES, 100, Policy.CLOCK);
    PlainTenant tenant = new PlainTenant(budget, "gated", true);
    PlainTenant other = new PlainTenant(budget, "other", true);
    for (int key = 1; key <= 3; key++) {
      assertThat(tenant.put(key, 1, NEVER, ChargeKind.SECOND_SIGHTING))
          .isEqualTo(ChargeResult.NOT_ADMITTED);
    }
    assertThat(budget.read().filterSize()).isEqualTo(3);
    assertThat(other.account.remembers(Table.hash(1))).isFalse();
    assertThat(tenant.put(1, 1, NEVER, ChargeKind.SECOND_SIGHTING)).isEqualTo(ChargeResult.STORED);
    assertThat(tenant.account.read().admissions()).isEqualTo(1);

    tenant.account.forget(Table.hash(2));
    assertThat(tenant.account.remembers(Table.hash(2))).isFalse();
    assertThat(tenant.account.remembers(Table.hash(3))).isTrue();
    tenant.account.forgetAll();
    assertThat(tenant.account.remembers(Table.hash(3))).isFalse();
  }

  @Test
  void resizingEvictsAtOnce() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.CLOCK);
    IntStream.range(0, 1000).forEach(key -> tenant.put(key, 100));
    budget.resize(20_000);
    assertThat(tenant.account.read().bytes()).isBetween(15_000L, 20_000L);
    assertThat(tenant.account.maxWeight()).isEqualTo(20_000);
  }

  @Test
  void aClosedAccountTakesNoChargeAndKeepsItsNumberUntilItIsEmpty() {
    PlainTenant closed = tenant(Unit.BYTES, LIMIT, Policy.CLOCK);
    closed.put(1, 100);
    closed.account.close();
    assertThat(closed.put(2, 100)).isEqualTo(ChargeResult.CLOSED);
    assertThat(new PlainTenant(budget, "next", false).account.share.number).isEqualTo(1);

    closed.remove(1);
    assertThat(closed.account.read().bytes()).isZero();
    assertThat(new PlainTenant(budget, "last", false).account.share.number).isZero();
  }

  @Test
  void withNoLimitNothingIsEvicted() {
    PlainTenant tenant = tenant(Unit.NONE, Long.MAX_VALUE, Policy.CLOCK);
    IntStream.range(0, 10).forEach(key -> tenant.put(key, 1 << 30));
    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.account.read().bytes()).isGreaterThan(10L << 30);
  }

  @Test
  void fencesMayTakeATenth() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.CLOCK);
    long empty = tenant.account.read().bytes();
    tenant.account.addFenceBytes(LIMIT / 10);
    assertThat(tenant.account.fencesExceedAllowance()).isFalse();
    tenant.account.addFenceBytes(1);
    assertThat(tenant.account.fencesExceedAllowance()).isTrue();
    assertThat(tenant.account.read().bytes()).isEqualTo(empty + LIMIT / 10 + 1);
  }

  private PlainTenant tenant(Unit unit, long limit, Policy policy) {
    budget = budget(unit, limit, policy);
    return new PlainTenant(budget, "first", false);
  }

  private Budget budget(Unit unit, long limit, Policy policy) {
    return new Budget(
        new Capacity(unit, limit, policy), LayoutSizes.INSTANCE, Ticker.following(time::get), null);
  }
}
