package io.cuckooclock.support;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits for what other processes do. */
public final class Waiting {
  private Waiting() {}

  /** Repeats the assertion on this thread, whose misses make its puts loads, until it holds. */
  public static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(assertion);
  }

  /** Lets the bound go by, after which no stale value is excused. */
  public static void outwait(Duration bound) throws InterruptedException {
    Thread.sleep(bound.toMillis());
  }
}
