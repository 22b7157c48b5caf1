package io.cuckooclock.benchmarks.replay;

/** Tommy Ettinger's 32-bit generator, which gives a workload the same keys in any language. */
final class Mulberry32 {
  private int state;

  Mulberry32(int seed) {
    state = seed;
  }

  /** Returns a number from 0 up to, but not including, 1. */
  double next() {
    state += 0x6D2B79F5;
    int mixed = (state ^ (state >>> 15)) * (state | 1);
    mixed ^= mixed + (mixed ^ (mixed >>> 7)) * (mixed | 61);
    return Integer.toUnsignedLong(mixed ^ (mixed >>> 14)) / 0x1p32;
  }

  int below(int bound) {
    return (int) (next() * bound);
  }
}
