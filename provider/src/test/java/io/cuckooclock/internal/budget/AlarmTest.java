package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.table.TimedEntry.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Eviction;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.manager.LayoutSizes;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A budget on the real clock has the reaper free its entries, and lets go of it when idle. */
class AlarmTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long HOUR = TimeUnit.HOURS.toNanos(1);

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final Reaper reaper = new Reaper(this::newThread);
  private final Ticker ticker = Ticker.system();
  private final Budget budget =
      new Budget(Limit.entries(1000), Eviction.CLOCK, false, LayoutSizes.INSTANCE, ticker, reaper);
  private final PlainTenant tenant = new PlainTenant(budget, "tenant", false);
  private final Semaphore removals = new Semaphore(0);

  @BeforeEach
  void countRemovals() {
    tenant.afterRemoval = removals::release;
  }

  @AfterEach
  void closingEndsTheReaper() throws InterruptedException {
    tenant.close();
    assertReaperEnds();
  }

  @Test
  void untouchedEntriesAreFreedInTurnHoweverMany() throws InterruptedException {
    tenant.put(-1, 1, ticker.now() + HOUR, ChargeKind.CREATE);
    long soon = ticker.now() + 30 * MILLISECOND;
    putAndLeaveToTheReaper(-2, soon + 30 * MILLISECOND);
    IntStream.range(0, 200).forEach(key -> putAndLeaveToTheReaper(key, soon));

    awaitRemovals(201);

    assertThat(ticker.now()).isGreaterThanOrEqualTo(soon + 30 * MILLISECOND);
    assertThat(tenant.entries()).containsExactly(tenant.find(-1));
  }

  @Test
  void aDeadlineThatAReaderBringsForwardWakesTheReaper() throws InterruptedException {
    tenant.put(1, 1, HOUR, ChargeKind.HOLD);

    tenant.find(1).moveDeadline(HOUR, ticker.now());
    tenant.budget.reschedule(tenant.find(1), ticker.now());

    awaitRemovals(1);
  }

  @Test
  void anEmptiedCacheLetsTheReaperEnd() throws InterruptedException {
    tenant.put(1, 1, HOUR, ChargeKind.CREATE);
    tenant.put(2, 1, NEVER, ChargeKind.CREATE);
    assertThat(tenant.budget.reaper()).isSameAs(reaper);
    assertThat(threads).hasSize(1);

    tenant.remove(1);
    tenant.budget.forgetAll(tenant.account);

    assertReaperEnds();
  }

  /** Releases the entry first, so that a reaper that comes at once finds it unclaimed. */
  private void putAndLeaveToTheReaper(int key, long deadline) {
    var entry = tenant.claim(key);
    entry.setValue("value");
    entry.replaceDeadline(deadline);
    entry.release();
    tenant.budget.charge(tenant.account, entry, 1, ChargeKind.CREATE, ticker.now());
  }

  private void awaitRemovals(int count) throws InterruptedException {
    assertThat(removals.tryAcquire(count, 1, TimeUnit.MINUTES)).isTrue();
  }

  private void assertReaperEnds() throws InterruptedException {
    reaper.release();
    for (Thread thread : threads) {
      thread.join(TimeUnit.MINUTES.toMillis(1));
      assertThat(thread.isAlive()).isFalse();
    }
  }

  private Thread newThread(Runnable task) {
    var thread = new Thread(task);
    threads.add(thread);
    return thread;
  }
}
