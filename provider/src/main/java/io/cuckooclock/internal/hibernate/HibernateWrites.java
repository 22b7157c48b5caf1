package io.cuckooclock.internal.hibernate;

/** Tells Hibernate's puts from the application's, and its loads from its changes. */
public final class HibernateWrites {
  private static final String CACHE_PACKAGE = "org.hibernate.cache.";
  private static final String QUERY_RESULT =
      CACHE_PACKAGE + "internal.QueryResultsCacheImpl$CacheItem";

  private HibernateWrites() {}

  /** Whether Hibernate made the put. With its simple key factory, only the value tells. */
  public static boolean isHibernates(Object key, Object value) {
    return UnitKey.unwrap(key).getClass().getName().startsWith(CACHE_PACKAGE)
        || value.getClass().getName().startsWith(CACHE_PACKAGE);
  }

  /** Whether the value is a query's result, which only its tables' timestamps outdate. */
  public static boolean isQueryResult(Object value) {
    return value.getClass().getName().equals(QUERY_RESULT);
  }

  /** Whether the key is a natural id, which Hibernate also puts after a hit on its entity. */
  public static boolean isNaturalId(Object key) {
    return UnitKey.unwrap(key)
        .getClass()
        .getName()
        .equals(CACHE_PACKAGE + "internal.NaturalIdCacheKey");
  }

  /**
   * Whether this thread is caching a row that it has inserted. Such a row bears the time of the
   * put, however long ago it was committed, and nothing in it differs from a loaded one. The whole
   * stack is searched, as any number of decorators may stand between Hibernate and the cache.
   */
  public static boolean isInserting() {
    return isInside("afterInsert");
  }

  /** Whether this thread is caching a row that it has only read. */
  public static boolean isLoading() {
    return isInside("putFromLoad");
  }

  private static boolean isInside(String method) {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(
                    frame ->
                        frame.getClassName().startsWith(CACHE_PACKAGE)
                            && frame.getMethodName().equals(method)));
  }
}
