package io.cuckooclock.internal.eviction;

/** The eviction policies. */
public enum Policy {
  CLOCK,
  LRU,
  LFU,
  RANDOM,
  SOONEST_EXPIRY;

  /**
   * Makes an empty evictor.
   *
   * @param weightsAreBytes whether the capacity is in bytes, and so also covers {@link
   *     Evictor#bytes}; otherwise it is in entries
   */
  public Evictor create(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    return switch (this) {
      case CLOCK -> new ClockEvictor(capacity, weightsAreBytes, sizes);
      case LRU -> new LruEvictor(capacity, weightsAreBytes, sizes);
      case LFU -> new LfuEvictor(capacity, weightsAreBytes, sizes);
      case RANDOM -> new RandomEvictor(capacity, weightsAreBytes, sizes);
      case SOONEST_EXPIRY -> new SoonestExpiryEvictor(capacity, weightsAreBytes, sizes);
    };
  }
}
