package io.cuckooclock.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.manager.LayoutSizes;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A waiter also wakes by itself each second, so a lost wake-up would only be slow. */
class InflatedClaimTest {
  private final Table<String, String> table =
      new Table<>(EntryKind.ETERNAL, LayoutSizes.INSTANCE, bytes -> {});
  private final Entry<String, String> entry = table.tryAdd("key", 0);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEndOfAClaimUnparksItsWaitersAndTakesNoMoreMarks(boolean removed) throws Exception {
    InflatedClaim inflated = entry.inflate();
    var waiter =
        new FutureTask<>(
            () -> {
              inflated.addWaiter();
              while (!inflated.isOver()) {
                LockSupport.park(inflated);
              }
              return inflated.mark(Mark.CLEARED);
            });
    var thread = new Thread(waiter);
    thread.setDaemon(true);
    thread.start();
    while (LockSupport.getBlocker(thread) != inflated && !waiter.isDone()) {
      LockSupport.parkNanos(100_000);
    }
    assertThat(entry.isClaimed()).isTrue();

    if (removed) {
      table.remove(entry);
    } else {
      entry.release();
    }

    assertThat(waiter.get(1, TimeUnit.MINUTES)).as("a late mark is taken").isFalse();
    assertThat(entry.isClaimed()).isFalse();
  }
}
