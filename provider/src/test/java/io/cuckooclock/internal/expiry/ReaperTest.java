package io.cuckooclock.internal.expiry;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Waits are unbounded, and the class's timeout fails a test whose event never comes. */
@Timeout(60)
class ReaperTest {
  private static final Duration DAY = Duration.ofDays(1);

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final BlockingQueue<String> rung = new LinkedBlockingQueue<>();
  private Reaper reaper = new Reaper(this::newThread, DAY);

  @AfterEach
  void releaseEndsTheThread() throws InterruptedException {
    reaper.release();
    for (Thread thread : threads) {
      thread.join();
    }
  }

  @Test
  void oneDaemonStartsOnDemandAndServesAllAlarms() throws InterruptedException {
    Reaper.Alarm first = alarm("first");
    assertThat(threads).isEmpty();
    first.ringWithin(1_000_000);
    assertThat(rung.take()).isEqualTo("first");
    assertRingsNext("second");
    assertThat(threads).singleElement().matches(Thread::isDaemon);
  }

  @Test
  void theEarliestRequestStandsAndRingsOnce() throws InterruptedException {
    Semaphore gate = holdTheThread();
    Reaper.Alarm alarm = alarm("once");
    alarm.ringWithin(DAY.toNanos());
    alarm.ringWithin(0);
    alarm.ringWithin(DAY.toNanos());
    gate.release();
    assertThat(rung.take()).isEqualTo("once");
    assertRingsNext("another");
  }

  @Test
  void theLongestDelayDoesNotWrapAround() throws InterruptedException {
    Reaper.Alarm never = alarm("never");
    never.ringWithin(Long.MAX_VALUE);
    assertRingsNext("another");
    never.cancel();
  }

  @Test
  void anOverdueRequestGoesBehindThoseThatWait() throws InterruptedException {
    Semaphore gate = holdTheThread();
    alarm("waiting").ringWithin(0);
    alarm("overdue").ringWithin(Long.MIN_VALUE);
    gate.release();
    assertThat(List.of(rung.take(), rung.take())).containsExactly("waiting", "overdue");
  }

  @Test
  void aRequestDuringARunBringsAnotherRun() throws InterruptedException {
    var gate = new Semaphore(0);
    Reaper.Alarm alarm = gatedAlarm(gate);
    alarm.ringWithin(0);
    rung.take();
    alarm.ringWithin(0);
    gate.release(2);
    assertThat(rung.take()).isEqualTo("gated");
  }

  @Test
  void aCancelledAlarmIsSilentUntilSetAgain() throws InterruptedException {
    Semaphore gate = holdTheThread();
    Reaper.Alarm alarm = alarm("cancelled");
    alarm.ringWithin(0);
    alarm.cancel();
    gate.release();
    assertRingsNext("another");
    alarm.ringWithin(0);
    assertThat(rung.take()).isEqualTo("cancelled");
  }

  @Test
  void theTaskOfACancelledAlarmCanBeCollected() throws InterruptedException {
    WeakReference<Reaper.Alarm> cancelled = ringThenSetThenCancel();
    while (!cancelled.refersTo(null) && !Thread.currentThread().isInterrupted()) {
      System.gc();
    }
    assertThat(cancelled.get()).isNull();
    assertThat(threads).singleElement().matches(Thread::isAlive);
  }

  @Test
  void theThreadSurvivesAnErrorAndAnInterrupt() throws InterruptedException {
    Runnable failing =
        () -> {
          Thread.currentThread().interrupt();
          throw new StackOverflowError("thrown by a test");
        };
    reaper.alarm(failing).ringWithin(0);
    alarm("later").ringWithin(5_000_000);
    assertThat(rung.take()).isEqualTo("later");
    assertThat(threads).hasSize(1);
  }

  @Test
  void anIdleThreadEndsAndAnotherStartsOnDemand() throws InterruptedException {
    reaper = new Reaper(this::newThread, Duration.ofMillis(1));
    assertRingsNext("first");
    threads.get(0).join();
    assertRingsNext("second");
    assertThat(threads).hasSize(2);
  }

  @Test
  void releaseLetsAStandingRequestRingAndLeavesTheReaperUsable() throws InterruptedException {
    Semaphore gate = holdTheThread();
    alarm("standing").ringWithin(0);
    reaper.release();
    gate.release();
    assertThat(rung.take()).isEqualTo("standing");
    threads.get(0).join();
    assertRingsNext("afterwards");
  }

  @Test
  void aThreadThatCannotStartIsTriedAgainAtTheNextRequest() throws InterruptedException {
    var exhausted = new AtomicBoolean(true);
    reaper =
        new Reaper(
            work -> {
              if (exhausted.getAndSet(false)) {
                throw new OutOfMemoryError("thrown by a test");
              }
              return newThread(work);
            });
    Reaper.Alarm alarm = alarm("kept");
    alarm.ringWithin(0);
    alarm.ringWithin(DAY.toNanos());
    assertThat(rung.take()).isEqualTo("kept");
  }

  private WeakReference<Reaper.Alarm> ringThenSetThenCancel() throws InterruptedException {
    Reaper.Alarm alarm = alarm("dropped");
    alarm.ringWithin(0);
    rung.take();
    alarm.ringWithin(DAY.toNanos());
    alarm.cancel();
    return new WeakReference<>(alarm);
  }

  private void assertRingsNext(String name) throws InterruptedException {
    alarm(name).ringWithin(0);
    assertThat(rung.take()).isEqualTo(name);
  }

  private Semaphore holdTheThread() throws InterruptedException {
    var gate = new Semaphore(0);
    gatedAlarm(gate).ringWithin(0);
    rung.take();
    return gate;
  }

  private Reaper.Alarm gatedAlarm(Semaphore gate) {
    return reaper.alarm(
        () -> {
          rung.add("gated");
          gate.acquireUninterruptibly();
        });
  }

  private Reaper.Alarm alarm(String name) {
    return reaper.alarm(() -> rung.add(name));
  }

  private Thread newThread(Runnable work) {
    var thread = new Thread(work);
    threads.add(thread);
    return thread;
  }
}
