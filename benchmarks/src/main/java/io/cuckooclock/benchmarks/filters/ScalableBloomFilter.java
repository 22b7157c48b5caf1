package io.cuckooclock.benchmarks.filters;

import java.util.ArrayList;
import java.util.List;

/**
 * Bloom filters in a series, after Almeida and others. Each is twice as large as the last and a
 * little stricter, so that the rates of any number of them sum to no more than the one asked for.
 */
final class ScalableBloomFilter implements Filter {
  private static final double TIGHTENING = 0.8;

  /** The expected keys just fill four stages: 1 + 2 + 4 + 8. */
  private static final double FIRST_STAGE_SHARE = 1.0 / 15;

  private final List<Filter> stages = new ArrayList<>();
  private int nextKeys;
  private double nextRate;
  private int room;
  private long size;
  private long bits;

  ScalableBloomFilter(int keys, double rate) {
    nextKeys = (int) Math.ceil(keys * FIRST_STAGE_SHARE);
    nextRate = rate * (1 - TIGHTENING);
  }

  @Override
  public boolean add(long hash) {
    if (room == 0) {
      stages.add(0, BloomFilter.plain(nextKeys, nextRate));
      bits += stages.get(0).bits();
      room = nextKeys;
      nextKeys *= 2;
      nextRate *= TIGHTENING;
    }
    room--;
    size++;
    return stages.get(0).add(hash);
  }

  @Override
  public boolean contains(long hash) {
    for (Filter stage : stages) {
      if (stage.contains(hash)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long bits() {
    return bits;
  }

  @Override
  public double expectedFalsePositives() {
    return stages.stream().mapToDouble(Filter::expectedFalsePositives).sum();
  }
}
