package io.cuckooclock.internal.eviction;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Tells the clock policy how much more than usual a node's miss would cost.
 *
 * <p>A cache's <em>level</em> is the number of doublings by which its misses are slower than the
 * budget's usual one. It is rounded towards 0, so equal costs decide nothing, however noisy their
 * timings. Worth grows with the cube root of the cost: with the cost itself, the cheap caches would
 * lose many more hits, and no more time would be saved.
 *
 * <p>A costly cache whose keys never return is <em>idle</em>, and gains nothing from its level.
 */
final class CostLevels {
  private static final int MAX_LEAD = 48;
  private static final double LEVELS_PER_DOUBLED_WORTH = 3;

  /** The square of the factor for each lead, as worths are compared squared. */
  private static final double[] SQUARED_FACTORS =
      IntStream.rangeClosed(-MAX_LEAD, MAX_LEAD)
          .mapToDouble(lead -> StrictMath.pow(2, 2 * lead / LEVELS_PER_DOUBLED_WORTH))
          .toArray();

  private static final int MISSES_IN_USUAL_COST = 1024;
  private static final int ARRIVALS_IN_SHARE_OF_NEW = 256;
  private static final float MOST_NEW_KEYS = 63 / 64f;

  private final CacheFacts caches;
  private double usualCost;
  private int misses;

  /** For each cache's number, the share of its latest arrivals that the history did not know. */
  private float[] shareOfNewKeys = {};

  CostLevels(CacheFacts caches) {
    this.caches = caches;
  }

  /** Notes a miss that is being filled. */
  void onArrival(Node node, boolean unknownToHistory) {
    if (caches.trustInMissCost(node) > 0) {
      misses = Math.min(misses + 1, MISSES_IN_USUAL_COST);
      usualCost += (caches.logMissCost(node) - usualCost) / misses;
    }
    int cache = node.account();
    if (cache >= shareOfNewKeys.length) {
      shareOfNewKeys = Arrays.copyOf(shareOfNewKeys, 2 * cache + 1);
    }
    shareOfNewKeys[cache] +=
        ((unknownToHistory ? 1 : 0) - shareOfNewKeys[cache]) / ARRIVALS_IN_SHARE_OF_NEW;
  }

  int level(Node node) {
    return (int) ((caches.logMissCost(node) - usualCost) * caches.trustInMissCost(node));
  }

  boolean isIdle(Node node) {
    return node.account() < shareOfNewKeys.length && shareOfNewKeys[node.account()] > MOST_NEW_KEYS;
  }

  /** By how much a lead of so many levels multiplies the square of a node's worth. */
  static double squaredFactor(int lead) {
    return SQUARED_FACTORS[MAX_LEAD + Math.max(-MAX_LEAD, Math.min(MAX_LEAD, lead))];
  }
}
