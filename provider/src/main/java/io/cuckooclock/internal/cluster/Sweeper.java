package io.cuckooclock.internal.cluster;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.cuckooclock.internal.support.Log;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/**
 * The thread that moves the caches' {@link Cursor}s, each a slice in turn. Emptying a large cache
 * takes seconds, for which neither messages nor other caches may wait.
 */
final class Sweeper {
  private final Thread thread;
  private final InvalidationProtocol protocol;
  private volatile boolean closed;

  /** The thread's permit alone will not do: a sweep that waits for a lock uses it up. */
  private volatile boolean due;

  private boolean warned;

  Sweeper(InvalidationProtocol protocol, ThreadFactory threads) {
    this.protocol = protocol;
    this.thread = threads.newThread(this::run);
  }

  void start() {
    protocol.onSweepDue(
        () -> {
          due = true;
          LockSupport.unpark(thread);
        });
    thread.start();
  }

  void close() {
    closed = true;
    Threads.interruptAndJoin(thread);
  }

  private void run() {
    while (true) {
      Thread.interrupted();
      if (closed) {
        return;
      }
      try {
        due = false;
        if (!protocol.sweep() && !due) {
          rest(protocol.isDegraded());
        }
      } catch (RuntimeException | Error e) {
        if (!warned) {
          warned = true;
          Log.warn("Could not drop entries that other nodes may have changed; trying again.", e);
        }
        rest(true);
      }
    }
  }

  private void rest(boolean briefly) {
    if (briefly) {
      LockSupport.parkNanos(this, MICROSECONDS.toNanos(protocol.timing.tick()));
    } else {
      LockSupport.park(this);
    }
  }
}
