package io.cuckooclock.benchmarks.filters;

import io.cuckooclock.internal.filter.CuckooFilter;

/** The provider's cuckoo filter. Its ranks are paid for, but all are equal here. */
final class ShippedFilter implements Filter {
  private final CuckooFilter filter;

  ShippedFilter(int keys) {
    double keysPerBucket = CuckooFilter.SLOTS_PER_BUCKET * CuckooFilter.RATED_LOAD;
    filter = new CuckooFilter((int) Math.ceil(keys / keysPerBucket));
  }

  @Override
  public boolean add(long hash) {
    return filter.add(hash, 0);
  }

  @Override
  public boolean contains(long hash) {
    return filter.contains(hash);
  }

  @Override
  public void remove(long hash) {
    filter.take(hash);
  }

  @Override
  public boolean displace(long hash) {
    add(hash);
    return true;
  }

  @Override
  public long size() {
    return filter.size();
  }

  @Override
  public long bits() {
    return (long) filter.bucketCount() * Long.SIZE;
  }

  @Override
  public double load() {
    return (double) filter.size() / filter.capacity();
  }

  @Override
  public double expectedFalsePositives() {
    return CuckooFilter.falsePositiveRate(load());
  }
}
