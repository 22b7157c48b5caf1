package io.cuckooclock.internal.frameworks;

import static io.cuckooclock.internal.objects.Treatment.IMMUTABLE;
import static io.cuckooclock.internal.objects.Treatment.SHARED;
import static java.util.Map.entry;

import io.cuckooclock.internal.objects.Treatment;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** The names in Hibernate 6 and 7 that matter to a cache. */
final class HibernateRules {
  static final String LOCK = "org.hibernate.cache.spi.access.SoftLock";
  static final String ROW = "org.hibernate.cache.spi.support.AbstractReadWriteAccess$Item";

  /** After this long Hibernate itself stops honouring a lock. */
  static final Duration LOCK_TIMEOUT = Duration.ofSeconds(60);

  /**
   * A query's results are absent on purpose: they hold the very arrays, dates and maps that the
   * application was given, so they are copied like any value.
   */
  static final Map<String, Treatment> TREATMENTS =
      Map.ofEntries(
          // Hibernate takes an entity's state apart before a put and rebuilds it after a get, and
          // a reference entry has to keep its instance.
          entry("org.hibernate.cache.internal.BasicCacheKeyImplementation", IMMUTABLE),
          entry("org.hibernate.cache.internal.CacheKeyImplementation", IMMUTABLE),
          entry("org.hibernate.cache.internal.NaturalIdCacheKey", IMMUTABLE),
          entry("org.hibernate.cache.spi.QueryKey", IMMUTABLE),
          entry("org.hibernate.cache.spi.entry.StandardCacheEntryImpl", IMMUTABLE),
          entry("org.hibernate.cache.spi.entry.CollectionCacheEntry", IMMUTABLE),
          entry("org.hibernate.cache.spi.entry.ReferenceCacheEntryImpl", IMMUTABLE),
          entry(ROW, IMMUTABLE),
          // A lock does change, but every change is followed by a put.
          entry(LOCK, IMMUTABLE),
          // The mapping and the sessions, which query results, proxies and collections point at.
          entry("org.hibernate.type.Type", SHARED),
          entry("org.hibernate.type.descriptor.java.JavaType", SHARED),
          entry("org.hibernate.type.descriptor.jdbc.JdbcType", SHARED),
          entry("org.hibernate.metamodel.mapping.JdbcMapping", SHARED),
          entry("org.hibernate.persister.entity.EntityPersister", SHARED),
          entry("org.hibernate.persister.collection.CollectionPersister", SHARED),
          entry("org.hibernate.SessionFactory", SHARED),
          entry("org.hibernate.engine.spi.SharedSessionContractImplementor", SHARED));

  /** Names from the mapping, and the region's own id: one object serves every row of a region. */
  static final Set<String> SHARED_FIELDS =
      Set.of(
          "org.hibernate.cache.internal.BasicCacheKeyImplementation#entityOrRoleName",
          "org.hibernate.cache.internal.CacheKeyImplementation#entityOrRoleName",
          "org.hibernate.cache.internal.NaturalIdCacheKey#entityName",
          "org.hibernate.cache.spi.entry.StandardCacheEntryImpl#subclass",
          "org.hibernate.cache.spi.support.AbstractReadWriteAccess$SoftLockImpl#sourceUuid");

  private HibernateRules() {}

  /** Any region name may stand behind a prefix. The last two are older names, still honoured. */
  static boolean isTimestampsRegion(String name) {
    return name.endsWith("default-update-timestamps-region")
        || name.endsWith("org.hibernate.cache.spi.TimestampsRegion")
        || name.endsWith("org.hibernate.cache.spi.UpdateTimestampsCache");
  }
}
