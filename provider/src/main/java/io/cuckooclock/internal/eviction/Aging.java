package io.cuckooclock.internal.eviction;

import java.util.function.IntConsumer;

/**
 * Lowers old scores. Its time is counted in laps of the hand around main, so it passes with misses,
 * and faster the longer the hand must search, which is when old scores are most in the way.
 *
 * <p>Now and then a lap ages every score that it passes. The history fades in step with the hand,
 * once through in each lap, so that nothing pauses.
 */
final class Aging {
  private static final int STEPS_PER_NODE_BETWEEN_AGINGS = 4;
  private static final int QUARTERS_KEPT_BY_AGING = 3;
  private static final int ALL_QUARTERS = 4;

  /** A lap around a main of a few heavy nodes is still this fraction of all nodes. */
  private static final int SHORTEST_LAP_PARTS = 16;

  private static final int STEPS_PER_FADE = 16;
  private static final int SLOWEST = 8;

  private final History history;
  private final int scoreMask;
  private final IntConsumer onAging;
  private int length;
  private int steps;
  private int fadedSteps;
  private long stepsSinceAging;
  private long agings;
  private int quartersKept = ALL_QUARTERS;

  /** The bits of a rank outside the mask last only until the hand's lap reaches them. */
  Aging(History history, int scoreMask, IntConsumer onAging) {
    this.onAging = onAging;
    this.history = history;
    this.scoreMask = scoreMask;
  }

  /** Counts one step of the hand, and returns what this lap leaves of the score that it passes. */
  int step(int score, int nodesInMain, int nodes) {
    if (steps == length) {
      startLap(nodesInMain, nodes);
    }
    if (++steps == length || steps - fadedSteps == STEPS_PER_FADE) {
      history.fade(fadedSteps, steps, length, scoreMask, quartersKept);
      fadedSteps = steps;
    }
    return score * quartersKept / ALL_QUARTERS;
  }

  /**
   * Whether a node with this premium is aged, if this lap ages. It is half as often for every two
   * levels: cheap misses drive the hand, and would erase a costly node's score between its hits.
   */
  boolean isTurnOf(int premium) {
    return agings % Math.min(SLOWEST, 1L << (premium / 2)) == 0;
  }

  /** Whether this lap ages even the costliest nodes. */
  boolean agesAll() {
    return quartersKept < ALL_QUARTERS && agings % SLOWEST == 0;
  }

  private void startLap(int nodesInMain, int nodes) {
    steps = 0;
    fadedSteps = 0;
    length = Math.max(nodesInMain, nodes / SHORTEST_LAP_PARTS);
    stepsSinceAging += length;
    long period = (long) STEPS_PER_NODE_BETWEEN_AGINGS * nodes;
    quartersKept = stepsSinceAging >= period ? QUARTERS_KEPT_BY_AGING : ALL_QUARTERS;
    if (quartersKept < ALL_QUARTERS) {
      agings++;
      onAging.accept(quartersKept);
    }
    stepsSinceAging %= period;
  }
}
