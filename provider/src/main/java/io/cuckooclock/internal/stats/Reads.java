package io.cuckooclock.internal.stats;

import java.util.OptionalDouble;

/**
 * The reads of any number of caches in some span of time.
 *
 * @param missesSavedByTwice how many misses twice the limit would have hit; NaN if unknown
 */
record Reads(long hits, long misses, double missesSavedByTwice) {
  static final Reads NONE = new Reads(0, 0, Double.NaN);

  /** Caps the estimate at the misses, as it also counts evicted keys that were put again unread. */
  static Reads of(long hits, long misses, double missesSavedByTwice) {
    return new Reads(hits, misses, Math.max(0, Math.min(missesSavedByTwice, (double) misses)));
  }

  long count() {
    return hits + misses;
  }

  /** A part with no estimate is taken to gain nothing. */
  Reads plus(Reads other) {
    double saved = hasEstimate() ? missesSavedByTwice : other.missesSavedByTwice;
    return new Reads(
        hits + other.hits,
        misses + other.misses,
        hasEstimate() && other.hasEstimate() ? saved + other.missesSavedByTwice : saved);
  }

  Reads withoutEstimate() {
    return new Reads(hits, misses, Double.NaN);
  }

  OptionalDouble hitRate() {
    return count() == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) hits / count());
  }

  OptionalDouble hitRateAtTwiceTheBudget() {
    return hasEstimate()
        ? OptionalDouble.of((hits + missesSavedByTwice) / count())
        : OptionalDouble.empty();
  }

  private boolean hasEstimate() {
    return !Double.isNaN(missesSavedByTwice) && count() > 0;
  }
}
