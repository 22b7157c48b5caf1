package io.cuckooclock.benchmarks.filters;

/** The hashing that the filters and their measurements share. */
final class Hashes {
  private Hashes() {}

  /** Different numbers give different, well-mixed hashes. */
  static long of(long number) {
    return org.fastfilter.utils.Hash.hash64(number, 0x9E37_79B9_7F4A_7C15L);
  }

  /** Maps the high half of a hash evenly to the numbers below the bound. */
  static int below(int bound, long hash) {
    return (int) (((hash >>> Integer.SIZE) * bound) >>> Integer.SIZE);
  }

  /** The fingerprint width at which so many comparisons come nearest to a rate of false matches. */
  static int fingerprintBits(double comparisons, double rate) {
    return (int) Math.round(Math.log(comparisons / rate) / Math.log(2));
  }
}
