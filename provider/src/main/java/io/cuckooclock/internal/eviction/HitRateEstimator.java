package io.cuckooclock.internal.eviction;

import org.jspecify.annotations.Nullable;

/**
 * Estimates which misses twice the capacity would have turned into hits.
 *
 * <p>The second half would hold as much of what the history remembers as the first half holds now,
 * and would prefer what the policy does: a high score and a low weight. The filter keeps no
 * weights, so this class follows it with a count of keys for each score and each power of two of
 * weight. A key of worth {@code w} is taken to be held with the chance {@code w / (w + threshold)},
 * and the threshold is the one at which those chances just fill the room. Scores count only while
 * the keys that return have higher ones than the rest, which in a loop they do not.
 */
final class HitRateEstimator {
  private static final int SCORES = 8;
  private static final int RETURNS_PER_THRESHOLD = 128;
  private static final int BISECTIONS = 16;

  /** Where scores tell, hits would have raised those of the keys that return. Fitted to replays. */
  private static final double MORE_ROOM_WHERE_SCORES_TELL = 0.3;

  /** Scores count in full once those of returning keys are higher than the mean by this share. */
  private static final double TELLING_LEAD = 0.2;

  private final @Nullable WeightClass[] classes = new WeightClass[Integer.SIZE];
  private double threshold;
  private int returns;
  private double sumOfReturned;
  private double meanLead;
  private double trustInScores;

  void onEviction(int score, int weight) {
    WeightClass keys = classOf(weight);
    keys.withScore[score]++;
    keys.meanWeight += (weight - keys.meanWeight) / 64;
  }

  /** Follows the history as its scores fade to so many quarters. */
  void onAging(int quarters) {
    for (WeightClass keys : classes) {
      for (int score = 1; keys != null && score < SCORES; score++) {
        keys.withScore[score * quarters / 4] += keys.withScore[score];
        keys.withScore[score] = 0;
      }
    }
  }

  /**
   * Returns the chance that a key just taken from the history would still have been held.
   *
   * @param room the weight that the policy holds
   * @param remembered the number of keys in the history
   */
  double onReturn(int score, int weight, long room, long remembered) {
    classOf(weight).removeNearest(score);
    sumOfReturned += score;
    if (returns++ % RETURNS_PER_THRESHOLD == 0) {
      forgetAllBut(remembered);
      double lead = (sumOfReturned / RETURNS_PER_THRESHOLD + 1) / (meanScore() + 1) - 1;
      meanLead += (lead - meanLead) / 8;
      sumOfReturned = 0;
      trustInScores = Math.max(0, Math.min(1, meanLead / TELLING_LEAD));
      threshold = thresholdFor((1 + MORE_ROOM_WHERE_SCORES_TELL * trustInScores) * room);
    }
    return chance(score, weight, threshold);
  }

  /** As the filter does, from the lowest score up. */
  private void forgetAllBut(long remembered) {
    double left = (double) remembered;
    for (int score = SCORES - 1; score >= 0; score--) {
      double count = 0;
      for (WeightClass keys : classes) {
        count += keys == null ? 0 : keys.withScore[score];
      }
      for (WeightClass keys : classes) {
        if (keys != null && count > left) {
          keys.withScore[score] *= left / count;
        }
      }
      left = Math.max(0, left - count);
    }
  }

  private double meanScore() {
    double count = 0;
    double sum = 0;
    for (WeightClass keys : classes) {
      for (int score = 0; keys != null && score < SCORES; score++) {
        count += keys.withScore[score];
        sum += keys.withScore[score] * score;
      }
    }
    return sum / Math.max(1, count);
  }

  private double thresholdFor(double room) {
    double low = 1e-15;
    double high = 1e9;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = Math.sqrt(low * high);
      double held = 0;
      for (WeightClass keys : classes) {
        for (int score = 0; keys != null && score < SCORES; score++) {
          held += keys.withScore[score] * keys.meanWeight * chance(score, keys.meanWeight, middle);
        }
      }
      low = held > room ? middle : low;
      high = held > room ? high : middle;
    }
    return low;
  }

  /** Worth is squared here, as in the policy's own comparisons. */
  private double chance(int score, double weight, double threshold) {
    double points = 1 + trustInScores * score * (score + 2);
    return points / (points + threshold * weight);
  }

  private WeightClass classOf(int weight) {
    int index = Integer.numberOfLeadingZeros(weight | 1);
    WeightClass keys = classes[index];
    if (keys == null) {
      keys = new WeightClass();
      keys.meanWeight = weight;
      classes[index] = keys;
    }
    return keys;
  }

  private static final class WeightClass {
    final double[] withScore = new double[SCORES];
    double meanWeight;

    /** The filter fades bucket by bucket, so a key's score here may be a step off. */
    void removeNearest(int score) {
      for (int distance = 0; distance < SCORES; distance++) {
        int lower = Math.max(0, score - distance);
        int nearest = withScore[lower] >= 1 ? lower : Math.min(SCORES - 1, score + distance);
        if (withScore[nearest] >= 1) {
          withScore[nearest]--;
          return;
        }
      }
    }
  }
}
