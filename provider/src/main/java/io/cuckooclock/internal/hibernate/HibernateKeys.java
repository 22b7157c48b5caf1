package io.cuckooclock.internal.hibernate;

import org.jspecify.annotations.Nullable;

/** Reads the keys under which Hibernate 6 and 7 keep an entity or a collection. */
public final class HibernateKeys {
  private static final String BASIC_KEY =
      "org.hibernate.cache.internal.BasicCacheKeyImplementation";

  /** For a tenant, or an id of several parts. */
  private static final String FULL_KEY = "org.hibernate.cache.internal.CacheKeyImplementation";

  private HibernateKeys() {}

  /** The id of the entity, or of the collection's owner. Any other key stands for itself. */
  public static @Nullable Object idOf(Object stored) {
    Object key = UnitKey.unwrap(stored);
    String type = key.getClass().getName();
    return type.equals(BASIC_KEY) || type.equals(FULL_KEY) ? SoftLocks.read(key, "id") : key;
  }

  /** Whether the key names a tenant, so that other nodes cannot find it by the id alone. */
  public static boolean hasTenant(Object stored) {
    Object key = UnitKey.unwrap(stored);
    return key.getClass().getName().equals(FULL_KEY) && SoftLocks.read(key, "tenantId") != null;
  }
}
