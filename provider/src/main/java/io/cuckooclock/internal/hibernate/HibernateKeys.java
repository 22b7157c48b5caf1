package io.cuckooclock.internal.hibernate;

import org.jspecify.annotations.Nullable;

/** Reads the keys under which Hibernate 6 and 7 keep an entity or a collection. */
public final class HibernateKeys {
  private static final String OF_AN_ID = "org.hibernate.cache.internal.BasicCacheKeyImplementation";
  private static final String OF_A_TENANT = "org.hibernate.cache.internal.CacheKeyImplementation";

  private HibernateKeys() {}

  /** The id of the entity, or of the collection's owner. Any other key stands for itself. */
  public static @Nullable Object idOf(Object stored) {
    Object key = UnitKey.unwrap(stored);
    String type = key.getClass().getName();
    return type.equals(OF_AN_ID) || type.equals(OF_A_TENANT) ? SoftLocks.read(key, "id") : key;
  }

  /** Whether it takes more than the id to find the key. */
  public static boolean hasTenant(Object stored) {
    Object key = UnitKey.unwrap(stored);
    return key.getClass().getName().equals(OF_A_TENANT) && SoftLocks.read(key, "tenantId") != null;
  }
}
