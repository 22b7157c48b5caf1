package io.cuckooclock.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.cuckooclock.internal.eviction.Policy;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.table.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever touches the books waits for the budget's lock, and no hold of it is long. */
class LockingTest {
  private final Budget budget =
      new Budget(
          new Capacity(Capacity.Unit.ENTRIES, 1000, Policy.LRU),
          LayoutSizes.INSTANCE,
          Ticker.following(() -> 0),
          null);
  private final PlainTenant tenant = new PlainTenant(budget, "tenant", false);

  static List<Named<BiConsumer<Account<Integer, String>, Entry<Integer, String>>>> calls() {
    return List.of(
        named("charge", (account, entry) -> account.charge(entry, 1, ChargeKind.UPDATE, 0)),
        named("uncharge", Account::uncharge),
        named("isCharged", Account::isCharged),
        named("recordHit", Account::recordHit),
        named("endHold", Account::endHold),
        named("reschedule", (account, entry) -> account.reschedule(entry, 0)),
        named("takeOverdue", (account, entry) -> account.takeOverdue()),
        named("giveUpOverdue", (account, entry) -> account.giveUpOverdue()),
        named("reap", (account, entry) -> account.reap()),
        named("trim", (account, entry) -> account.trim(0)),
        named("remembers", (account, entry) -> account.remembers(0)),
        named("forget", (account, entry) -> account.forget(0)),
        named("forgetAll", (account, entry) -> account.forgetAll()),
        named("close", (account, entry) -> account.close()),
        named("read", (account, entry) -> account.read()),
        named("read the budget", (account, entry) -> account.budget().read()),
        named("resize", (account, entry) -> account.budget().resize(10)),
        named("open", (account, entry) -> new PlainTenant(account.budget(), "other", false)));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void waitsForTheLock(BiConsumer<Account<Integer, String>, Entry<Integer, String>> call)
      throws Exception {
    tenant.put(1, 1);
    var task = new FutureTask<>(() -> call.accept(tenant.account, tenant.find(1)), null);
    var thread = new Thread(task);
    thread.setDaemon(true);

    budget.lock();
    thread.start();
    while (!(LockSupport.getBlocker(thread) instanceof BudgetLock) && !task.isDone()) {
      LockSupport.parkNanos(100_000);
    }
    assertThat(task).isNotDone();
    budget.unlock();

    task.get(1, TimeUnit.MINUTES);
  }

  @Test
  void aLargeEvictionGoesInSteps() {
    List<Long> leftAtEachRemoval = new ArrayList<>();
    tenant.afterDiscard = () -> leftAtEachRemoval.add(tenant.account.read().entries());
    IntStream.range(0, 200).forEach(key -> tenant.put(key, 1));

    budget.resize(10);

    assertThat(leftAtEachRemoval).containsOnly(136L, 72L, 10L);
  }

  @Test
  void aRemovalThatFailsLeavesNoOtherEntryClaimed() {
    IntStream.range(0, 5).forEach(key -> tenant.put(key, 1));
    tenant.afterDiscard =
        () -> {
          throw new OutOfMemoryError("a test's");
        };

    assertThatThrownBy(() -> budget.resize(1)).isInstanceOf(OutOfMemoryError.class);

    assertThat(tenant.entries()).hasSize(1);
  }

  @Test
  void anAccountThatClosesWhileAWriteMakesRoomTakesNoCharge() {
    IntStream.range(0, 1000).forEach(key -> tenant.put(key, 1));
    var closing = new PlainTenant(budget, "closing", false);
    tenant.afterDiscard =
        () -> {
          tenant.afterDiscard = () -> {};
          closing.account.close();
        };

    assertThat(closing.put(0, 100)).isEqualTo(ChargeResult.CLOSED);

    assertThat(budget.ledger.openShares()).isOne();
  }
}
