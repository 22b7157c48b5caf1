package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.eviction.Policy;

/** How much a budget may hold, and how it chooses what goes. */
public record Capacity(Unit unit, long amount, Policy policy) {
  public static final Capacity UNLIMITED = new Capacity(Unit.NONE, Long.MAX_VALUE, Policy.CLOCK);

  /** What is limited. Where nothing is, entries are still weighed in bytes, to report them. */
  public enum Unit {
    BYTES,
    ENTRIES,
    NONE
  }
}
