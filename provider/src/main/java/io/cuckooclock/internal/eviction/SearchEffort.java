package io.cuckooclock.internal.eviction;

/**
 * Decides how far the clock policy's hand looks for a weak node. In a large cache each step waits
 * for main memory, and most searches only confirm that a newcomer loses, so steps must be earned.
 *
 * <p>Every search earns one step. It earns more where steps are cheap, in a cache that fits the
 * processor's own, and where they are useful: while scores go stale quickly, as a large window
 * shows, and whenever a search has led to an eviction from main.
 */
final class SearchEffort {
  static final int MAX_STEPS = 12;

  /** About as many nodes as a second-level cache holds. */
  private static final double CHEAP_NODES = 1 << 14;

  private static final int STEPS_FOR_A_WHOLE_WINDOW = 2 * MAX_STEPS;

  /** Enough to carry a shift of the hot set until its first evictions pay for the rest. */
  private static final int MAX_SAVED_STEPS = 32 * MAX_STEPS;

  private static final int EASY_SCORE = 3;
  private static final int EASY_POINTS_FOR_A_WHOLE_WINDOW = 12;

  private double saved;

  /** Returns the most steps for the search that now starts, at least 1. */
  int startSearch(int nodes, double windowShare) {
    double earned = 1 + CHEAP_NODES / nodes + STEPS_FOR_A_WHOLE_WINDOW * windowShare;
    saved = saved + earned > MAX_SAVED_STEPS ? MAX_SAVED_STEPS : saved + earned;
    return Math.min(MAX_STEPS, (int) saved);
  }

  /** The score that ends a search early. The more recency rules, the less a lower one is worth. */
  static int easyScore(double windowShare) {
    return EASY_SCORE + (int) (EASY_POINTS_FOR_A_WHOLE_WINDOW * windowShare);
  }

  void spend(int steps) {
    saved -= steps;
  }

  void rewardEviction() {
    saved += MAX_STEPS;
  }
}
