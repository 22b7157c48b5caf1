package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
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

@SuppressWarnings("GuardedBy") // It looks inside a budget that is at rest.
class BudgetTest {
  private static final long SECOND = 1_000_000_000;
  private static final int LIMIT = 100_000;

  private final AtomicLong time = new AtomicLong();
  private Budget budget;

  @ParameterizedTest
  @EnumSource(Eviction.class)
  void theBooksBalanceAndTheLimitHoldsUnderRandomUse(Eviction policy) {
    PlainTenant first = tenant(Limit.Kind.BYTES, LIMIT, policy);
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
        case 3 -> tenant.budget.reap(true);
        case 4 -> tenant.takeAllOverdue();
        default ->
            assertThat(tenant.put(key, 1 + random.nextInt(2000), deadline, ChargeKind.CREATE))
                .isEqualTo(ChargeResult.STORED);
      }
      assertThat(first.usage().bytes() + second.usage().bytes())
          .isBetween(budget.used() - 2, Math.min(budget.used(), LIMIT));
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
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 3, Eviction.LRU);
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
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 1, Eviction.LRU);
    tenant.put(1, 1, 5, ChargeKind.CREATE);
    time.set(5);
    tenant.put(2, 1);
    assertThat(tenant.expired).containsExactly(1);
  }

  @Test
  void writersTakeTheRoomOfEntriesThatAwaitTheirEventUpToAQuarter() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.LRU);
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
    tenant.budget.reap(true);
    assertThat(tenant.wakes).isEqualTo(2);
  }

  @Test
  void aClaimedVictimIsUnchargedAndLeftToItsOwner() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 1, Eviction.LRU);
    tenant.put(1, 1);
    Entry<Integer, String> busy = tenant.claim(1);
    assertThat(tenant.budget.isCharged(busy)).isTrue();
    tenant.put(2, 1);

    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.budget.isCharged(busy)).isFalse();
    assertThat(busy.release()).isEqualTo(Mark.UNCHARGED);
  }

  @Test
  void whatCannotFitEvictsNothing() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);
    tenant.put(1, 30_000, NEVER, ChargeKind.HOLD);
    tenant.put(2, 100);
    tenant.put(3, 100);

    assertThat(tenant.put(3, 69_900)).isEqualTo(ChargeResult.TOO_LARGE);
    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.usage().entries()).isEqualTo(2);
  }

  @Test
  void aHugeEntryFitsOnceTableAndHistoryHaveShrunk() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);
    IntStream.range(0, 3000).forEach(key -> tenant.put(key, 64));

    assertThat(tenant.put(-1, 94_000)).isEqualTo(ChargeResult.STORED);
    assertThat(tenant.usage().bytes()).isBetween(94_000L, (long) LIMIT);
  }

  @Test
  void aHeldEntryStaysUntilItsHoldEnds() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 2, Eviction.LRU);
    tenant.put(0, 1, NEVER, ChargeKind.HOLD);
    IntStream.range(1, 4).forEach(key -> tenant.put(key, 1));
    assertThat(tenant.evicted).containsExactly(1, 2);

    tenant.budget.endHold(tenant.account, tenant.find(0));
    IntStream.range(4, 6).forEach(key -> tenant.put(key, 1));
    assertThat(tenant.evicted).containsExactly(1, 2, 3, 0);
  }

  @Test
  void aHitReachesAPolicyThatOrdersByHits() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 2, Eviction.LRU);
    tenant.put(1, 1);
    tenant.put(2, 1);
    tenant.budget.recordHit(tenant.find(1));
    tenant.put(3, 1);
    assertThat(tenant.evicted).containsExactly(2);
  }

  @Test
  void aMovedDeadlineIsKept() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 10, Eviction.CLOCK);
    tenant.put(1, 1, SECOND, ChargeKind.CREATE);
    tenant.put(2, 1, 100 * SECOND, ChargeKind.CREATE);
    tenant.find(1).moveDeadline(SECOND, 50 * SECOND);
    tenant.find(2).moveDeadline(100 * SECOND, SECOND);
    tenant.budget.reschedule(tenant.find(2), 0);

    time.set(2 * SECOND);
    tenant.budget.reap(false);
    assertThat(tenant.expired).containsExactly(2);
    time.set(50 * SECOND);
    tenant.budget.reap(true);
    assertThat(tenant.expired).containsExactly(2, 1);
  }

  @Test
  void secondSightingRemembersPerCacheAndForgetsOnRequest() {
    budget = budget(Limit.Kind.ENTRIES, 100, Eviction.CLOCK);
    PlainTenant tenant = new PlainTenant(budget, "gated", true);
    PlainTenant other = new PlainTenant(budget, "other", true);
    for (int key = 1; key <= 3; key++) {
      assertThat(tenant.put(key, 1, NEVER, ChargeKind.SECOND_SIGHTING))
          .isEqualTo(ChargeResult.NOT_ADMITTED);
    }
    assertThat(budget.usage().filterSize()).isEqualTo(3);
    assertThat(other.budget.remembers(other.account, Table.hash(1))).isFalse();
    assertThat(tenant.put(1, 1, NEVER, ChargeKind.SECOND_SIGHTING)).isEqualTo(ChargeResult.STORED);
    assertThat(tenant.usage().admissions()).isEqualTo(1);

    tenant.budget.forget(tenant.account, Table.hash(2));
    assertThat(tenant.budget.remembers(tenant.account, Table.hash(2))).isFalse();
    assertThat(tenant.budget.remembers(tenant.account, Table.hash(3))).isTrue();
    tenant.budget.forgetAll(tenant.account);
    assertThat(tenant.budget.remembers(tenant.account, Table.hash(3))).isFalse();
  }

  @Test
  void resizingEvictsAtOnce() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);
    IntStream.range(0, 1000).forEach(key -> tenant.put(key, 100));
    budget.resize(20_000);
    assertThat(tenant.usage().bytes()).isBetween(15_000L, 20_000L);
    assertThat(tenant.budget.maxWeight()).isEqualTo(20_000);
  }

  @Test
  void aClosedAccountTakesNoChargeAndKeepsItsNumberUntilItIsEmpty() {
    PlainTenant closed = tenant(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);
    closed.put(1, 100);
    closed.close();
    assertThat(closed.put(2, 100)).isEqualTo(ChargeResult.CLOSED);
    assertThat(new PlainTenant(budget, "next", false).account.number).isEqualTo(1);

    closed.remove(1);
    assertThat(closed.usage().bytes()).isZero();
    assertThat(new PlainTenant(budget, "last", false).account.number).isZero();
  }

  @Test
  void withNoLimitNothingIsEvicted() {
    PlainTenant tenant = tenant(Limit.Kind.PINNED, Long.MAX_VALUE, Eviction.CLOCK);
    IntStream.range(0, 10).forEach(key -> tenant.put(key, 1 << 30));
    assertThat(tenant.evicted).isEmpty();
    assertThat(tenant.usage().bytes()).isGreaterThan(10L << 30);
  }

  @Test
  void fixedOverheadIsCharged() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);
    long empty = tenant.usage().bytes();

    budget.addFixedOverhead(tenant.account, LIMIT / 10 + 1);

    assertThat(tenant.usage().bytes()).isEqualTo(empty + LIMIT / 10 + 1);
  }

  private PlainTenant tenant(Limit.Kind unit, long limit, Eviction policy) {
    budget = budget(unit, limit, policy);
    return new PlainTenant(budget, "first", false);
  }

  private Budget budget(Limit.Kind unit, long limit, Eviction policy) {
    return new Budget(
        new Limit(unit, limit),
        policy,
        false,
        LayoutSizes.INSTANCE,
        Ticker.following(time::get),
        null);
  }
}
