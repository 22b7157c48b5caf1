package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.budget.Capacity.Unit;
import io.cuckooclock.internal.eviction.Policy;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an account is charged and told, at the edges. */
class AccountTest {
  private static final long SECOND = 1_000_000_000;
  private static final int LIMIT = 100_000;

  private final AtomicLong time = new AtomicLong();

  @Test
  void aNewWeightKeepsTheEntrysPlaceInThePolicy() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.LRU);
    tenant.put(1, 30_000);
    tenant.put(2, 30_000);
    long before = tenant.account.read().bytes();

    tenant.put(1, 31_000);

    assertThat(tenant.account.read().bytes()).isEqualTo(before + 1000);
    assertThat(tenant.account.read().admissions()).isEqualTo(2);
    tenant.put(3, 50_000);
    assertThat(tenant.evicted).containsExactly(1);
  }

  @Test
  void whatNoEvictionCanFreeLeavesLessRoomToTheByte() {
    Budget budget = budget(Unit.BYTES, LIMIT, Policy.CLOCK);
    var tenant = new PlainTenant(budget, "tenant", false);
    int empty = largestFit(budget);
    assertThat((long) empty)
        .isEqualTo(
            LIMIT
                - Table.emptyBytes(LayoutSizes.INSTANCE)
                - LayoutSizes.INSTANCE.array(Object.class, 500)
                - budget.ledger.wheel.leastBytes(true)
                - 1024);
    long used = budget.room.used();

    tenant.account.addHoldBytes(100);
    tenant.account.addFenceBytes(30);
    assertThat(largestFit(budget)).isEqualTo(empty - 130);
    assertThat(budget.room.used()).isEqualTo(used + 130);

    new PlainTenant(budget, "gated", true).account.close();
    assertThat((long) largestFit(budget)).isEqualTo(empty - 130 - budget.read().filterBytes());
  }

  @Test
  void theWheelAndThePolicyAreChargedToo() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.LRU);
    tenant.put(1, 100);
    long eternal = tenant.account.read().bytes();

    tenant.put(1, 100, SECOND, ChargeKind.UPDATE);

    assertThat(tenant.account.read().bytes()).isGreaterThan(eternal + 256);
  }

  @Test
  void roomThatAStalledListenerHoldsCannotBeGivenAway() {
    PlainTenant tenant = tenant(Unit.BYTES, LIMIT, Policy.LRU);
    tenant.announcesExpiry = true;
    tenant.put(1, 90_000, SECOND, ChargeKind.CREATE);
    time.set(2 * SECOND);

    assertThat(tenant.put(2, 50_000)).isEqualTo(ChargeResult.TOO_LARGE);

    tenant.takeAllOverdue();
    assertThat(tenant.put(2, 50_000)).isEqualTo(ChargeResult.STORED);
  }

  @Test
  void aTenantThatGaveUpIsWokenByTheNextExpiry() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 10, Policy.CLOCK);
    tenant.announcesExpiry = true;
    IntStream.rangeClosed(1, 2).forEach(key -> tenant.put(key, 1, key * SECOND, ChargeKind.CREATE));
    time.set(SECOND);
    tenant.account.reap();

    tenant.account.giveUpOverdue();
    time.set(2 * SECOND);
    tenant.account.reap();

    assertThat(tenant.wakes).isEqualTo(2);
  }

  @Test
  void oneCallReapsAnyNumberAndAWriteFindsThemBehindAnyBacklog() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 301, Policy.LRU);
    IntStream.range(0, 300).forEach(key -> tenant.put(key, 1, SECOND, ChargeKind.CREATE));
    tenant.put(300, 1, SECOND, ChargeKind.CREATE);
    IntStream.range(0, 300).forEach(key -> tenant.find(key).moveDeadline(SECOND, 9 * SECOND));
    time.set(2 * SECOND);

    tenant.put(301, 1);
    assertThat(tenant.expired).containsExactly(300);

    time.set(10 * SECOND);
    tenant.account.reap();
    assertThat(tenant.expired).hasSize(301);
    assertThat(tenant.evicted).isEmpty();
  }

  @Test
  void aDeadlineThatComesForwardReachesThePolicy() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 3, Policy.SOONEST_EXPIRY);
    IntStream.rangeClosed(1, 3)
        .forEach(key -> tenant.put(key, 1, key * 9L * SECOND, ChargeKind.CREATE));

    tenant.find(3).moveDeadline(27 * SECOND, SECOND);
    tenant.account.reschedule(tenant.find(3), 0);
    tenant.put(4, 1, NEVER, ChargeKind.CREATE);

    assertThat(tenant.evicted).containsExactly(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLOCK", "LRU"})
  void anEntryThatIsHitOutlastsOnesThatAreNot(Policy policy) {
    PlainTenant tenant = tenant(Unit.ENTRIES, 20, policy);
    tenant.put(0, 1);

    for (int key = 1; key < 200; key++) {
      tenant.account.recordHit(tenant.find(0));
      tenant.put(key, 1);
    }

    assertThat(tenant.evicted).hasSize(180).doesNotContain(0);
    assertThat(tenant.account.ordersByHits()).isEqualTo(policy == Policy.LRU);
    assertThat(tenant.account.weighsBytes()).isFalse();
    assertThat(Double.isNaN(tenant.account.read().hitsAtTwiceTheLimit()))
        .isEqualTo(policy == Policy.LRU);
  }

  @Test
  void aKeyThatReturnsSoonCountsAsAHitAtTwiceTheLimit() {
    PlainTenant tenant = tenant(Unit.ENTRIES, 100, Policy.CLOCK);
    IntStream.range(0, 150).forEach(key -> tenant.put(key, 1));

    List.copyOf(tenant.evicted).forEach(key -> tenant.put(key, 1));

    assertThat(tenant.account.read().hitsAtTwiceTheLimit()).isBetween(25.0, 55.0);
  }

  @Test
  void aClosedAccountThatIsEmptyFreesItsNumberAtOnce() {
    PlainTenant closed = tenant(Unit.BYTES, LIMIT, Policy.CLOCK);

    closed.account.close();

    assertThat(new PlainTenant(closed.account.budget(), "next", false).account.share.number)
        .isZero();
  }

  private static int largestFit(Budget budget) {
    return IntStream.range(0, LIMIT).filter(budget.room::couldFit).max().orElseThrow();
  }

  private PlainTenant tenant(Unit unit, long limit, Policy policy) {
    return new PlainTenant(budget(unit, limit, policy), "tenant", false);
  }

  private Budget budget(Unit unit, long limit, Policy policy) {
    return new Budget(
        new Capacity(unit, limit, policy), LayoutSizes.INSTANCE, Ticker.following(time::get), null);
  }
}
