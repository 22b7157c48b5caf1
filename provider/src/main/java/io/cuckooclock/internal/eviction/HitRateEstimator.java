package io.cuckooclock.internal.eviction;

/**
 * Estimates which misses twice the capacity would have turned into hits. The second half would hold
 * as many of the remembered keys as the first holds nodes; the question is which.
 *
 * <p>While keys of a notable rank return more often than their numbers explain, they would get that
 * room first. Otherwise, as in a loop, ranks tell nothing and every key has the same chance.
 */
final class HitRateEstimator {
  /** The weight of the latest sample in a running mean. */
  private static final double SMOOTHING = 1.0 / 128;

  private final History history;
  private final int commonRank;
  private double notableShareOfKeys;
  private double notableShareOfReturns;

  HitRateEstimator(History history, int commonRank) {
    this.history = history;
    this.commonRank = commonRank;
  }

  /** Returns the chance that the key just taken from the history would still have been held. */
  double onReturn(int rank, int nodes) {
    boolean notable = rank > commonRank;
    boolean ranksTell = notableShareOfReturns > notableShareOfKeys;
    notableShareOfReturns += SMOOTHING * ((notable ? 1 : 0) - notableShareOfReturns);
    notableShareOfKeys += SMOOTHING * (history.sampleShareAbove(commonRank) - notableShareOfKeys);

    double room = nodes / (history.size() + 1.0);
    if (room >= 1 || !ranksTell) {
      return Math.min(1, room);
    }
    if (room <= notableShareOfKeys) {
      return notable ? room / notableShareOfKeys : 0;
    }
    return notable ? 1 : (room - notableShareOfKeys) / (1 - notableShareOfKeys);
  }
}
