package io.cuckooclock.internal.cluster;

/** Ends the cluster's own threads. */
final class Threads {
  private Threads() {}

  /** Waits even if the caller is interrupted, which it then still is. */
  static void interruptAndJoin(Thread thread) {
    thread.interrupt();
    boolean interrupted = false;
    while (thread.isAlive() && thread != Thread.currentThread()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
