package io.cuckooclock.internal.settings;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.internal.budget.Limit;

/**
 * The settings in force for one cache: every source merged, every default filled in, all valid.
 *
 * @param eviction the policy of the cache's own limit, or else of the shared budget
 * @param configuration the rest of the settings, copied in and out
 */
public record CacheSettings<K, V>(
    String name,
    Limit limit,
    Eviction eviction,
    Admission admission,
    InvalidationMode invalidation,
    CuckooClockConfiguration<K, V> configuration,
    Origins origins) {

  public CacheSettings {
    configuration = new CuckooClockConfiguration<>(configuration);
  }

  /** The cache as a message names it. */
  public String description() {
    return "cache " + Text.quote(name);
  }

  @Override
  public CuckooClockConfiguration<K, V> configuration() {
    return new CuckooClockConfiguration<>(configuration);
  }
}
