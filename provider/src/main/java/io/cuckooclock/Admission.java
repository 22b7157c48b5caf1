package io.cuckooclock;

/** How a cache decides whether a new entry deserves a place. */
public enum Admission {
  /**
   * A new entry gets a short trial, and what the filter remembers of its key decides whether it
   * stays. The default with {@link Eviction#CLOCK}, and not available with the other policies.
   */
  ADAPTIVE,
  /**
   * The first write of an absent key is only remembered; the second is stored. {@code putIfAbsent}
   * and {@code invoke} are stored at once.
   */
  SECOND_SIGHTING,
  /** A new entry always displaces an old one. The default with the textbook policies. */
  ALWAYS
}
