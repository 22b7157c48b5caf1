package io.cuckooclock.internal.budget;

/**
 * One account's figures, all from one moment.
 *
 * @param hitsAtTwiceTheLimit how many of its misses twice the limit would have hit; NaN if unknown
 */
public record Reading(long entries, long bytes, long admissions, double hitsAtTwiceTheLimit) {
  /** A budget's figures, which all its accounts share. No two budgets have the same number. */
  public record Shared(
      long number,
      Capacity.Unit unit,
      long limit,
      long filterBytes,
      long filterSize,
      long filterCapacity) {}
}
