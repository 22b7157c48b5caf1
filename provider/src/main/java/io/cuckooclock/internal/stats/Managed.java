package io.cuckooclock.internal.stats;

import javax.cache.configuration.CompleteConfiguration;

/** What the MXBeans read of a cache. */
public interface Managed {
  Counters counters();

  CompleteConfiguration<?, ?> configuration();

  UsageSnapshot usage();
}
