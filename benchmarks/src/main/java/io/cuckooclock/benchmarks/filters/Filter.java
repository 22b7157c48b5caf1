package io.cuckooclock.benchmarks.filters;

/** An approximate set of well-mixed hashes. */
interface Filter {
  /** Returns false if there was no room, in which case some key may be lost. */
  boolean add(long hash);

  boolean contains(long hash);

  /** Removes a hash that it contains, if {@link FilterDesign#canRemove}. */
  default void remove(long hash) {
    throw new UnsupportedOperationException();
  }

  /** Adds to a full filter at the price of one other key; false if the design cannot do that. */
  default boolean displace(long hash) {
    return false;
  }

  /** Says that nothing more will be added. */
  default void seal() {}

  /** The number of keys held. */
  long size();

  long bits();

  /** The share of its slots that is in use, or NaN if it has none. */
  default double load() {
    return Double.NaN;
  }

  /** The rate of false positives that the design's formula allows at the present size. */
  double expectedFalsePositives();
}
