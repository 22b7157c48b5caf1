package io.cuckooclock.internal.table;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Waiting for a claim, and finding cycles of threads that wait for each other.
 *
 * <p>A thread enters the graph of waits only after a second, so ordinary contention pays nothing
 * for it. Every thread of a cycle gets there in the end, and the last to come sees the cycle. The
 * graph spans all caches, because a callback of one may use another.
 */
public final class DeadlockDetector {
  /** Most claims last less than a park and unpark would. */
  private static final int SPINS = 64;

  private static final int YIELDS = 4;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final Map<Thread, InflatedClaim> LONG_WAITS = new ConcurrentHashMap<>();

  private DeadlockDetector() {}

  /** Returns once the entry's present claim has ended. */
  static void awaitRelease(Entry<?, ?> entry) {
    if (entry.isClaimedByCurrentThread()) {
      throw new ClaimException(
          "a loader, writer, entry processor or synchronous listener tried to write the key that it"
              + " was called for; it may read that key and write others, and an entry processor"
              + " changes its own key through the MutableEntry");
    }
    for (int attempt = 0; attempt < SPINS + YIELDS && entry.isClaimed(); attempt++) {
      pause(attempt);
    }
    InflatedClaim inflated = entry.inflate();
    if (inflated != null) {
      park(inflated);
    }
  }

  /** The thread at the end of the long waits that start at this one; null if they form a cycle. */
  public static @Nullable Thread lastBlockerOf(Thread thread) {
    Set<Thread> seen = new HashSet<>();
    while (seen.add(thread)) {
      InflatedClaim awaited = LONG_WAITS.get(thread);
      if (awaited == null || awaited.isOver()) {
        return thread;
      }
      thread = awaited.owner;
    }
    return null;
  }

  @SuppressWarnings("ThreadPriorityCheck") // The owner may need this core to finish.
  private static void pause(int attempt) {
    if (attempt < SPINS) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }

  private static void park(InflatedClaim inflated) {
    Thread self = Thread.currentThread();
    long start = System.nanoTime();
    inflated.addWaiter();
    try {
      while (!inflated.isOver()) {
        if (self.isInterrupted()) {
          throw new ClaimException(
              "interrupted while waiting for another thread's call on the key");
        }
        if (System.nanoTime() - start >= PATIENCE_NANOS) {
          failIfDeadlocked(self, inflated);
        }
        LockSupport.parkNanos(inflated, PATIENCE_NANOS);
      }
    } finally {
      LONG_WAITS.remove(self);
    }
  }

  /** Only a member of the cycle gives up; threads that merely wait behind it go on waiting. */
  private static void failIfDeadlocked(Thread self, InflatedClaim inflated) {
    synchronized (LONG_WAITS) { // so that of two threads that close a cycle, just one fails
      LONG_WAITS.remove(self);
      if (lastBlockerOf(inflated.owner) == self && !inflated.isOver()) {
        throw new ClaimException(
            "deadlock: this thread's callback needs a key that another thread holds, which in turn"
                + " waits for a key of this thread; make callbacks use keys in one order");
      }
      LONG_WAITS.put(self, inflated);
    }
  }
}
