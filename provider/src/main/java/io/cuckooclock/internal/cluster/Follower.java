package io.cuckooclock.internal.cluster;

/** What a cache does when told of other nodes' changes. Only {@link #sweep} may take time. */
interface Follower {
  /**
   * Drops the keys with this digest, whose change is already recorded.
   *
   * @param whole false if only the digest's low half, the portable hash, is known
   */
  void drop(long sender, long digest, boolean whole);

  /** Refuses what was read before the stamp, as any key may have changed. */
  default void distrustBefore(long stamp) {}

  /** Stops serving until {@link #sweep} has dropped all and voided the writes in flight. */
  default void empty() {}

  /** Stops or resumes serving, at once. */
  default void setSuspended(boolean suspended) {}

  /** The node has been degraded for so many more microseconds. */
  default void age(long micros) {}

  /** Drops some of what is due, and returns whether more is. */
  default boolean sweep() {
    return false;
  }
}
