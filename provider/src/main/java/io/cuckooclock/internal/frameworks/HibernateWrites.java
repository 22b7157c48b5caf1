package io.cuckooclock.internal.frameworks;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads from one of Hibernate's puts what several nodes need to know: whether it is a change or a
 * load, and how old its data may be. Times are milliseconds on this JVM's wall clock.
 */
public final class HibernateWrites {
  private static final String QUERY_RESULT =
      "org.hibernate.cache.internal.QueryResultsCacheImpl$CacheItem";

  /** More than lie between an access strategy and the end of the write path. */
  private static final int FRAMES = 32;

  private final Frameworks frameworks;

  /** Creates a reader that follows these rules. */
  public HibernateWrites(Frameworks frameworks) {
    this.frameworks = frameworks;
  }

  /** Returns whether Hibernate made the put. With its simple key factory, only the value tells. */
  public static boolean isHibernates(Object key, Object value) {
    return isCacheClass(key) || isCacheClass(value);
  }

  /** Returns whether the value is a query's result, which only its tables' timestamps outdate. */
  public static boolean isQueryResult(Object value) {
    return value.getClass().getName().equals(QUERY_RESULT);
  }

  /**
   * Returns whether this thread is caching a row that it has inserted. Such a row bears the time of
   * the put, however long ago it was committed, and nothing in it differs from a loaded one.
   */
  public static boolean isInserting() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(FRAMES)
                    .anyMatch(
                        frame ->
                            frame.getMethodName().equals("afterInsert")
                                && frame.getClassName().startsWith("org.hibernate.cache.")));
  }

  /** Returns whether the value is a lock, held or released. Hibernate reads neither as data. */
  public boolean isLock(@Nullable Object value) {
    return value != null && frameworks.isLock(value.getClass());
  }

  /** Returns when the value was locked, if it is a lock that a transaction still holds. */
  public OptionalLong heldSince(@Nullable Object value) {
    return value != null && isLock(value) && LockRules.isHeld(frameworks, value)
        ? OptionalLong.of(LockRules.lockedAt(frameworks, value))
        : OptionalLong.empty();
  }

  /** Returns when the transaction that read the value began, if it is a read-write region's row. */
  public OptionalLong readSince(Object value) {
    OptionalLong timestamp = frameworks.rowTimestamp(value);
    return timestamp.isEmpty()
        ? timestamp
        : OptionalLong.of(LockRules.epochMillisOf(timestamp.getAsLong()));
  }

  private static boolean isCacheClass(Object object) {
    return object.getClass().getName().startsWith("org.hibernate.cache.");
  }
}
