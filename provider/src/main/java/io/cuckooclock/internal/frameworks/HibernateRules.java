package io.cuckooclock.internal.frameworks;

import java.time.Duration;

/** The names in Hibernate 6 and 7 that matter to a cache. */
final class HibernateRules {
  static final String LOCK = "org.hibernate.cache.spi.access.SoftLock";
  static final String ROW = "org.hibernate.cache.spi.support.AbstractReadWriteAccess$Item";

  /** After this long Hibernate itself stops honouring a lock. */
  static final Duration LOCK_TIMEOUT = Duration.ofSeconds(60);

  private HibernateRules() {}

  /** Any region name may stand behind a prefix. The last two are older names, still honoured. */
  static boolean isTimestampsRegion(String name) {
    return name.endsWith("default-update-timestamps-region")
        || name.endsWith("org.hibernate.cache.spi.TimestampsRegion")
        || name.endsWith("org.hibernate.cache.spi.UpdateTimestampsCache");
  }
}
