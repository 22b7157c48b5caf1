package io.cuckooclock.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cuckooclock.internal.manager.LayoutSizes;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ClaimTest {
  private final Table<String, String> table =
      new Table<>(EntryKind.TIMED, LayoutSizes.INSTANCE, bytes -> {});
  private final TimedEntry<String, String> entry = claim("key");

  @Test
  void aClaimExcludesOthersUntilItIsReleased() throws Exception {
    assertThat(entry.isClaimedByCurrentThread()).isTrue();
    assertThat(start(entry::isClaimedByCurrentThread).get()).isFalse();
    assertThat(entry.tryClaim()).isFalse();

    assertThat(entry.release()).isNull();
    assertThat(entry.isClaimedByCurrentThread()).isFalse();
    assertThat(entry.claimOrMark(Mark.CLEARED)).isTrue();
    assertThat(entry.release()).isNull();
  }

  @Test
  void aRemovedEntryCannotBeClaimedAgain() {
    table.remove(entry);
    assertThat(entry.tryClaim()).isFalse();
    assertThat(entry.claimOrMark(Mark.CLEARED)).isFalse();
  }

  @Test
  void theOwnerMustTakeAMarkBeforeItCanRelease() {
    entry.setValue("value");
    assertThat(entry.claimOrMark(Mark.UNCHARGED)).isFalse();

    assertThat(entry.value()).isEqualTo("value");
    assertThat(entry.release()).isEqualTo(Mark.UNCHARGED);
    assertThat(entry.isClaimedByCurrentThread()).isTrue();
    assertThat(entry.release()).isNull();
    assertThat(entry.tryClaim()).isTrue();
  }

  @Test
  void aHiddenValueIsAbsentToReadersWhateverTheOwnerStores() {
    entry.setValue("old");
    entry.claimOrMark(Mark.UNCHARGED);
    entry.claimOrMark(Mark.REMOVED);
    entry.claimOrMark(Mark.CLEARED);
    entry.claimOrMark(Mark.UNCHARGED);
    entry.setValue("new");

    assertThat(entry.value()).isNull();
    assertThat(entry.ownersValue()).isEqualTo("new");
    assertThat(entry.release()).isEqualTo(Mark.REMOVED);
  }

  @Test
  void waitersWakeOnReleaseAndOnRemoval() throws Exception {
    var waiter = parkedWaiter("key");
    entry.release();
    assertThat(waiter.get()).isNull();

    entry.tryClaim();
    waiter = parkedWaiter("key");
    table.remove(entry);
    assertThat(waiter.get()).isNull();
  }

  @Test
  void waitingForOnesOwnKeyFails() {
    assertThatThrownBy(() -> await("key")).hasMessageContaining("the key that it was called for");
  }

  @Test
  void anInterruptEndsTheWaitAndIsKept() throws Exception {
    var outcome =
        start(
            () -> {
              Thread.currentThread().interrupt();
              return catchThrowable(() -> await("key")).getMessage() + Thread.interrupted();
            });
    assertThat(outcome.get()).startsWith("interrupted").endsWith("true");
  }

  @Test
  void exactlyOneThreadOfACycleGivesUp() throws Exception {
    var claimed = new CountDownLatch(1);
    var other =
        start(
            () -> {
              Entry<String, String> second = claim("second");
              claimed.countDown();
              Throwable failure = catchThrowable(() -> await("key"));
              table.remove(second);
              return failure;
            });
    claimed.await();
    Throwable failure = catchThrowable(() -> await("second"));
    table.remove(entry);

    assertThat(failure == null).isNotEqualTo(other.get() == null);
    assertThat(failure == null ? other.get() : failure).hasMessageStartingWith("deadlock");
    assertThat(DeadlockDetector.lastBlockerOf(Thread.currentThread()))
        .isSameAs(Thread.currentThread());
  }

  @Test
  void aDeadlineThatWasSeenToPassStaysPassed() {
    assertThat(entry.replaceDeadline(100)).isEqualTo(TimedEntry.DEAD);
    assertThat(entry.expireBy(99)).isFalse();
    assertThat(entry.moveDeadline(100, 200)).isTrue();
    assertThat(entry.expireBy(200)).isTrue();

    assertThat(entry.moveDeadline(200, 300)).isFalse();
    assertThat(entry.expireBy(0)).isTrue();
  }

  private TimedEntry<String, String> claim(String key) {
    return (TimedEntry<String, String>) table.tryAdd(key, Table.hash(key));
  }

  private void await(String key) {
    table.awaitRelease(key, Table.hash(key));
  }

  private FutureTask<Throwable> parkedWaiter(String key) {
    var task = new FutureTask<>(() -> catchThrowable(() -> await(key)));
    var thread = new Thread(task);
    thread.start();
    while (!(LockSupport.getBlocker(thread) instanceof InflatedClaim) && thread.isAlive()) {
      Thread.onSpinWait();
    }
    assertThat(task).isNotDone();
    return task;
  }

  private static <T> FutureTask<T> start(Callable<T> work) {
    var task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }
}
