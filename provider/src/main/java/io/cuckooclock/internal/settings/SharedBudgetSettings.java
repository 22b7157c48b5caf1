package io.cuckooclock.internal.settings;

import io.cuckooclock.Eviction;
import org.jspecify.annotations.Nullable;

/**
 * The budget that a manager's caches share. Managers whose records are equal share one.
 *
 * @param identity where the budget was set
 */
public record SharedBudgetSettings(
    String identity, long bytes, Eviction eviction, boolean optimizesTime) {
  /** The values of {@code optimize}. */
  enum Goal {
    HITS,
    TIME
  }

  // Written out, as a record's generated methods would pin our class loader.
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof SharedBudgetSettings other
        && identity.equals(other.identity)
        && bytes == other.bytes
        && eviction == other.eviction
        && optimizesTime == other.optimizesTime;
  }

  @Override
  public int hashCode() {
    return 31 * identity.hashCode() + Long.hashCode(bytes);
  }
}
