package io.cuckooclock.internal.objects;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks the values of a cache that get a closer look: the first few, and then one in some hundreds,
 * until there has been something to report. After the first few it writes no shared memory.
 */
public final class Sampler {
  private static final int FIRST = 16;
  private static final int ONE_IN = 256;

  /** Racy: a lost update costs one more sample. */
  private int taken;

  private volatile boolean stopped;

  /** Returns whether to look at the next value; if it is of a new kind, that is always worth it. */
  public boolean takes(boolean newKind) {
    if (stopped) {
      return false;
    } else if (taken < FIRST) {
      taken++;
      return true;
    }
    return newKind || ThreadLocalRandom.current().nextInt(ONE_IN) == 0;
  }

  /** Ends the sampling, and returns whether the caller is the first to do so. */
  public synchronized boolean stop() {
    boolean first = !stopped;
    stopped = true;
    return first;
  }
}
