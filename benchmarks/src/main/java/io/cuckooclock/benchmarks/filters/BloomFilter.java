package io.cuckooclock.benchmarks.filters;

import java.util.stream.LongStream;
import org.fastfilter.bloom.Bloom;
import org.fastfilter.bloom.count.CountingBloom;

/** FastFilter's Bloom filters, which can only be made from keys and so start with stand-ins. */
final class BloomFilter implements Filter {
  private static final double LN_2 = Math.log(2);

  private final org.fastfilter.Filter filter;
  private final double cells;
  private final long probes;
  private long size;

  private BloomFilter(org.fastfilter.Filter filter, int keys, double cellsPerKey) {
    this.filter = filter;
    cells = keys * cellsPerKey;
    probes = Math.max(1, Math.round(cellsPerKey * LN_2));
  }

  /** A bit in each cell. The stand-ins are all the same key, which stays. */
  static BloomFilter plain(int keys, double rate) {
    double cellsPerKey = cellsPerKey(rate);
    return new BloomFilter(Bloom.construct(new long[keys], cellsPerKey), keys, cellsPerKey);
  }

  /** A counter of four bits in each cell. */
  static BloomFilter counting(int keys, double rate) {
    double cellsPerKey = cellsPerKey(rate);
    CountingBloom filter =
        CountingBloom.construct(LongStream.range(0, keys).toArray(), cellsPerKey);
    LongStream.range(0, keys).forEach(filter::remove);
    return new BloomFilter(filter, keys, cellsPerKey);
  }

  private static double cellsPerKey(double rate) {
    return -Math.log(rate) / (LN_2 * LN_2);
  }

  @Override
  public boolean add(long hash) {
    try {
      filter.add(hash);
    } catch (UnsupportedOperationException counterOverflow) {
      return false;
    }
    size++;
    return true;
  }

  @Override
  public boolean contains(long hash) {
    return filter.mayContain(hash);
  }

  @Override
  public void remove(long hash) {
    filter.remove(hash);
    size--;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long bits() {
    return filter.getBitCount();
  }

  @Override
  public double expectedFalsePositives() {
    return Math.pow(1 - Math.exp(-probes * size / cells), (double) probes);
  }
}
