package io.cuckooclock.internal.budget;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.manager.LayoutSizes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever touches the books waits for the budget's lock, and no hold of it is long. */
@SuppressWarnings("GuardedBy") // It looks inside a budget that is at rest.
class LockingTest {
  private final Budget budget =
      new Budget(
          Limit.entries(1000),
          Eviction.LRU,
          false,
          LayoutSizes.INSTANCE,
          Ticker.following(() -> 0),
          null);
  private final PlainTenant tenant = new PlainTenant(budget, "tenant", false);

  static List<Named<Consumer<PlainTenant>>> calls() {
    return List.of(
        named("charge", t -> t.budget.charge(t.account, t.find(1), 1, ChargeKind.UPDATE, 0)),
        named("uncharge", t -> t.budget.uncharge(t.account, t.find(1))),
        named("isCharged", t -> t.budget.isCharged(t.find(1))),
        named("recordHit", t -> t.budget.recordHit(t.find(1))),
        named("endHold", t -> t.budget.endHold(t.account, t.find(1))),
        named("reschedule", t -> t.budget.reschedule(t.find(1), 0)),
        named("takeOverdue", t -> t.budget.takeOverdue(t.account)),
        named("giveUpOverdue", t -> t.budget.giveUpOverdue(t.account)),
        named("reap", t -> t.budget.reap(true)),
        named("trim", t -> t.budget.trim(0)),
        named("remembers", t -> t.budget.remembers(t.account, 0)),
        named("forget", t -> t.budget.forget(t.account, 0)),
        named("forgetAll", t -> t.budget.forgetAll(t.account)),
        named("close", PlainTenant::close),
        named("an account's usage", PlainTenant::usage),
        named("the budget's usage", t -> t.budget.usage()),
        named("resize", t -> t.budget.resize(10)),
        named("open", t -> new PlainTenant(t.budget, "other", false)));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void waitsForTheLock(Consumer<PlainTenant> call) throws Exception {
    tenant.put(1, 1);
    var task = new FutureTask<>(() -> call.accept(tenant), null);
    var thread = new Thread(task);
    thread.setDaemon(true);

    budget.lock.lock();
    try {
      thread.start();
      eventually(() -> assertThat(budget.lock.hasQueuedThread(thread) || task.isDone()).isTrue());
      assertThat(task).isNotDone();
    } finally {
      budget.lock.unlock();
    }

    task.get(1, TimeUnit.MINUTES);
  }

  @Test
  void aLargeEvictionGoesInSteps() {
    List<Long> leftAtEachRemoval = new ArrayList<>();
    tenant.afterRemoval = () -> leftAtEachRemoval.add(tenant.usage().entries());
    IntStream.range(0, 200).forEach(key -> tenant.put(key, 1));

    budget.resize(10);

    assertThat(leftAtEachRemoval).containsOnly(136L, 72L, 10L);
  }

  @Test
  void aRemovalThatFailsLeavesNoOtherEntryClaimed() {
    IntStream.range(0, 5).forEach(key -> tenant.put(key, 1));
    tenant.afterRemoval =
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
    tenant.afterRemoval =
        () -> {
          tenant.afterRemoval = () -> {};
          closing.close();
        };

    assertThat(closing.put(0, 100)).isEqualTo(ChargeResult.CLOSED);

    assertThat(budget.ledger.openAccounts()).isOne();
  }
}
