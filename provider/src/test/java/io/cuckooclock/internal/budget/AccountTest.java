package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an account is charged and told, at the edges. */
@SuppressWarnings("GuardedBy") // It looks inside a budget that is at rest.
class AccountTest {
  private static final long SECOND = 1_000_000_000;
  private static final int LIMIT = 100_000;

  private final AtomicLong time = new AtomicLong();

  @Test
  void aNewWeightKeepsTheEntrysPlaceInThePolicy() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.LRU);
    tenant.put(1, 30_000);
    tenant.put(2, 30_000);
    long before = tenant.usage().bytes();

    tenant.put(1, 31_000);

    assertThat(tenant.usage().bytes()).isEqualTo(before + 1000);
    assertThat(tenant.usage().admissions()).isEqualTo(2);
    tenant.put(3, 50_000);
    assertThat(tenant.evicted).containsExactly(1);
  }

  @Test
  void whatNoEvictionCanFreeLeavesLessRoomToTheByte() {
    Budget budget = budget(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);
    var tenant = new PlainTenant(budget, "tenant", false);
    int empty = largestFit(budget);
    assertThat((long) empty)
        .isEqualTo(
            LIMIT
                - Table.emptyBytes(LayoutSizes.INSTANCE)
                - LayoutSizes.INSTANCE.array(Object.class, 500)
                - budget.wheel.leastBytes(true)
                - 1024);
    long used = budget.used();

    tenant.budget.addFixedOverhead(tenant.account, 100);
    tenant.budget.addFixedOverhead(tenant.account, 30);
    assertThat(largestFit(budget)).isEqualTo(empty - 130);
    assertThat(budget.used()).isEqualTo(used + 130);

    new PlainTenant(budget, "gated", true).close();
    assertThat((long) largestFit(budget)).isEqualTo(empty - 130 - budget.usage().filterBytes());
  }

  @Test
  void theWheelAndThePolicyAreChargedToo() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.LRU);
    tenant.put(1, 100);
    long eternal = tenant.usage().bytes();

    tenant.put(1, 100, SECOND, ChargeKind.UPDATE);

    assertThat(tenant.usage().bytes()).isGreaterThan(eternal + 256);
  }

  @Test
  void roomThatAStalledListenerHoldsCannotBeGivenAway() {
    PlainTenant tenant = tenant(Limit.Kind.BYTES, LIMIT, Eviction.LRU);
    tenant.announcesExpiry = true;
    tenant.put(1, 90_000, SECOND, ChargeKind.CREATE);
    time.set(2 * SECOND);

    assertThat(tenant.put(2, 50_000)).isEqualTo(ChargeResult.TOO_LARGE);

    tenant.takeAllOverdue();
    assertThat(tenant.put(2, 50_000)).isEqualTo(ChargeResult.STORED);
  }

  @Test
  void aTenantThatGaveUpIsWokenByTheNextExpiry() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 10, Eviction.CLOCK);
    tenant.announcesExpiry = true;
    IntStream.rangeClosed(1, 2).forEach(key -> tenant.put(key, 1, key * SECOND, ChargeKind.CREATE));
    time.set(SECOND);
    tenant.budget.reap(true);

    tenant.budget.giveUpOverdue(tenant.account);
    time.set(2 * SECOND);
    tenant.budget.reap(true);

    assertThat(tenant.wakes).isEqualTo(2);
  }

  @Test
  void oneCallReapsAnyNumberAndAWriteFindsThemBehindAnyBacklog() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 301, Eviction.LRU);
    IntStream.range(0, 300).forEach(key -> tenant.put(key, 1, SECOND, ChargeKind.CREATE));
    tenant.put(300, 1, SECOND, ChargeKind.CREATE);
    IntStream.range(0, 300).forEach(key -> tenant.find(key).moveDeadline(SECOND, 9 * SECOND));
    time.set(2 * SECOND);

    tenant.put(301, 1);
    assertThat(tenant.expired).containsExactly(300);

    time.set(10 * SECOND);
    tenant.budget.reap(true);
    assertThat(tenant.expired).hasSize(301);
    assertThat(tenant.evicted).isEmpty();
  }

  @Test
  void aDeadlineThatComesForwardReachesThePolicy() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 3, Eviction.SOONEST_EXPIRY);
    IntStream.rangeClosed(1, 3)
        .forEach(key -> tenant.put(key, 1, key * 9L * SECOND, ChargeKind.CREATE));

    tenant.find(3).moveDeadline(27 * SECOND, SECOND);
    tenant.budget.reschedule(tenant.find(3), 0);
    tenant.put(4, 1, NEVER, ChargeKind.CREATE);

    assertThat(tenant.evicted).containsExactly(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLOCK", "LRU"})
  void anEntryThatIsHitOutlastsOnesThatAreNot(Eviction policy) {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 20, policy);
    tenant.put(0, 1);

    for (int key = 1; key < 200; key++) {
      tenant.budget.recordHit(tenant.find(0));
      tenant.put(key, 1);
    }

    assertThat(tenant.evicted).hasSize(180).doesNotContain(0);
    assertThat(tenant.budget.ordersByHits()).isEqualTo(policy == Eviction.LRU);
    assertThat(tenant.budget.weighsBytes()).isFalse();
    assertThat(Double.isNaN(tenant.usage().missesSavedByTwice())).isEqualTo(policy == Eviction.LRU);
  }

  @Test
  void aKeyThatReturnsSoonCountsAsAHitAtTwiceTheLimit() {
    PlainTenant tenant = tenant(Limit.Kind.ENTRIES, 100, Eviction.CLOCK);
    IntStream.range(0, 150).forEach(key -> tenant.put(key, 1));

    List.copyOf(tenant.evicted).forEach(key -> tenant.put(key, 1));

    assertThat(tenant.usage().missesSavedByTwice()).isBetween(25.0, 55.0);
  }

  @Test
  void aClosedAccountThatIsEmptyFreesItsNumberAtOnce() {
    PlainTenant closed = tenant(Limit.Kind.BYTES, LIMIT, Eviction.CLOCK);

    closed.close();

    assertThat(new PlainTenant(closed.budget, "next", false).account.number).isZero();
  }

  private static int largestFit(Budget budget) {
    return IntStream.range(0, LIMIT)
        .filter(weight -> budget.couldFit(null, weight))
        .max()
        .orElseThrow();
  }

  private PlainTenant tenant(Limit.Kind unit, long limit, Eviction policy) {
    return new PlainTenant(budget(unit, limit, policy), "tenant", false);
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
