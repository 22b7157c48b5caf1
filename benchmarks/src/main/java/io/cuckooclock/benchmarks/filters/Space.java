package io.cuckooclock.benchmarks.filters;

/** What a filter at its rated load costs and how often it errs, as a share of absent keys. */
record Space(double bitsPerKey, double falsePositives) {
  private static final int PROBES = 2_000_000;

  static Space measure(FilterDesign design, int keys, double rate) {
    Filter filter = design.filled(keys, rate);
    filter.seal();
    double falsePositives = (double) found(filter, -PROBES, 0) / PROBES;
    return new Space((double) filter.bits() / keys, falsePositives);
  }

  /** How many of the hashes of a range of numbers the filter claims to have. */
  static int found(Filter filter, int from, int to) {
    int found = 0;
    for (int key = from; key < to; key++) {
      found += filter.contains(Hashes.of(key)) ? 1 : 0;
    }
    return found;
  }

  /** The load at which the design first loses a key, or NaN if it has no slots to fill. */
  static double highestLoad(FilterDesign design, int keys) {
    Filter filter = design.create(keys, FilterDesign.OUR_RATE);
    long key = 0;
    while (!Double.isNaN(filter.load()) && filter.add(Hashes.of(key))) {
      key++;
    }
    return filter.load();
  }
}
