package io.cuckooclock.benchmarks.filters;

import org.fastfilter.utils.Hash;

/** The contestants. */
enum FilterDesign {
  CUCKOO("CuckooClock", true),
  VACUUM("Vacuum", true),
  MORTON("Morton", true),
  COUNTING_BLOOM("Counting Bloom", true),
  BLOOM("Bloom", false),
  SCALABLE_BLOOM("Scalable Bloom", false),
  XOR("XOR", false);

  /** The rate of false positives of the provider's filter at its rated load. */
  static final double OUR_RATE = 0.0019;

  final String title;
  final boolean canRemove;

  FilterDesign(String title, boolean canRemove) {
    this.title = title;
    this.canRemove = canRemove;
  }

  /** Makes a filter rated for so many keys, as near to the rate of false positives as it can be. */
  Filter create(int keys, double rate) {
    Hash.setSeed(keys); // FastFilter draws its seeds from one shared source.
    return switch (this) {
      case CUCKOO -> new ShippedFilter(keys);
      case VACUUM -> new VacuumFilter(keys, rate);
      case MORTON -> new MortonFilter(keys, rate);
      case COUNTING_BLOOM -> BloomFilter.counting(keys, rate);
      case BLOOM -> BloomFilter.plain(keys, rate);
      case SCALABLE_BLOOM -> new ScalableBloomFilter(keys, rate);
      case XOR -> new XorFilter(keys, rate);
    };
  }

  /** Makes a filter that holds the hashes of the numbers below {@code keys}. */
  Filter filled(int keys, double rate) {
    Filter filter = create(keys, rate);
    fill(filter, keys);
    return filter;
  }

  void fill(Filter filter, int keys) {
    for (int key = 0; key < keys; key++) {
      if (!filter.add(Hashes.of(key))) {
        throw new IllegalStateException(title + " is full after " + key + " of " + keys + " keys");
      }
    }
  }
}
