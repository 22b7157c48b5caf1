package io.cuckooclock.internal.hibernate;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads what Hibernate 6 and 7 keep in a read-write region: a <em>soft lock</em> while a
 * transaction changes a row, and otherwise the row with the time at which its session began.
 */
public final class SoftLocks {
  /** After this long Hibernate itself stops honouring a lock. */
  public static final Duration TIMEOUT = Duration.ofSeconds(60);

  private static final String LOCK = "org.hibernate.cache.spi.access.SoftLock";
  private static final String ROW = "org.hibernate.cache.spi.support.AbstractReadWriteAccess$Item";

  private static final ClassCache<Boolean> LOCK_TYPES =
      new ClassCache<>() {
        @Override
        protected Boolean compute(Class<?> type) {
          return isLockType(type);
        }
      };

  private SoftLocks() {}

  /** Whether the value is a lock, held or released. Hibernate reads neither as data. */
  public static boolean isLock(@Nullable Object value) {
    return value != null
        && value.getClass().getClassLoader() != null
        && LOCK_TYPES.get(value.getClass());
  }

  /** When the value was locked, in epoch milliseconds, if it is a lock that is still held. */
  public static OptionalLong heldSince(@Nullable Object value) {
    if (value == null || !isLock(value) || !isHeld(value)) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        read(value, "timeout") instanceof Long end
            ? TimestampsRegion.epochMillisOf(end) - TIMEOUT.toMillis()
            : 0); // the worst case
  }

  /** When the session that read the value began, in epoch milliseconds, if it is a row. */
  public static OptionalLong readSince(Object value) {
    return isRow(value) && read(value, "timestamp") instanceof Long time
        ? OptionalLong.of(TimestampsRegion.epochMillisOf(time))
        : OptionalLong.empty();
  }

  static boolean isRow(Object value) {
    return value.getClass().getName().equals(ROW);
  }

  /** Whether the row's session began before the lock was released. */
  static boolean isOlderThanRelease(Object row, Object lock) {
    return isRow(row)
        && read(row, "timestamp") instanceof Long began
        && read(lock, "unlockTimestamp") instanceof Long released
        && began <= released;
  }

  /**
   * Whether a transaction still holds the lock. A delete, a rollback and every change to a
   * collection leave a released one behind, which nothing replaces.
   */
  static boolean isHeld(Object lock) {
    return !(read(lock, "multiplicity") instanceof Integer holders) || holders > 0;
  }

  private static boolean isLockType(@Nullable Class<?> type) {
    return type != null
        && (type.getName().equals(LOCK)
            || isLockType(type.getSuperclass())
            || Arrays.stream(type.getInterfaces()).anyMatch(SoftLocks::isLockType));
  }

  static @Nullable Object read(Object owner, String name) {
    Field field = Descriptions.standard().get(owner.getClass()).field(name);
    return field == null ? null : Description.read(field, owner);
  }
}
