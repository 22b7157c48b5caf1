package io.cuckooclock.internal.frameworks;

import io.cuckooclock.internal.objects.Description;
import java.lang.reflect.Field;
import java.util.Optional;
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
    if (value == null || !isLock(value) || !LockRules.isHeld(frameworks, value)) {
      return OptionalLong.empty();
    }
    // Of a lock that cannot be read, assume the worst.
    Object timeout =
        field(frameworks.descriptions().get(value.getClass()), "timeout")
            .map(field -> Description.read(field, value))
            .orElse(null);
    return OptionalLong.of(
        timeout instanceof Long end
            ? (end >> LockRules.COUNTER_BITS) - frameworks.guardTime().toMillis()
            : 0);
  }

  /** Returns when the transaction that read the value began, if it is a read-write region's row. */
  public OptionalLong readSince(Object value) {
    OptionalLong timestamp = frameworks.rowTimestamp(value);
    return timestamp.isEmpty()
        ? timestamp
        : OptionalLong.of(timestamp.getAsLong() >> LockRules.COUNTER_BITS);
  }

  static Optional<Field> field(Description type, String name) {
    return type.fields().stream().filter(field -> field.getName().equals(name)).findFirst();
  }

  private static boolean isCacheClass(Object object) {
    return object.getClass().getName().startsWith("org.hibernate.cache.");
  }
}
