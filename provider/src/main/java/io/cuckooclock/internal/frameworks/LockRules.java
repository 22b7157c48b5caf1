package io.cuckooclock.internal.frameworks;

import io.cuckooclock.internal.objects.Description;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** What guards and the protocol between nodes need to know of Hibernate's locks and timestamps. */
public final class LockRules {
  /** A timestamp is the wall clock in milliseconds, over this many bits of a counter. */
  private static final int COUNTER_BITS = 12;

  private LockRules() {}

  /**
   * Whether a transaction still holds the lock. A delete, a rollback and every change to a
   * collection leave a released one behind, which nothing replaces.
   */
  public static boolean isHeld(Frameworks frameworks, Object lock) {
    return !(read(frameworks, lock, "multiplicity") instanceof Integer holders) || holders > 0;
  }

  /** When the lock was taken, on the wall clock; 0, the worst case, if that cannot be read. */
  static long lockedAt(Frameworks frameworks, Object lock) {
    return read(frameworks, lock, "timeout") instanceof Long end
        ? epochMillisOf(end) - frameworks.guardTime().toMillis()
        : 0;
  }

  /** The greatest timestamp that Hibernate gives out in this millisecond of the wall clock. */
  public static long lastTimestampAt(long epochMillis) {
    return ((epochMillis + 1) << COUNTER_BITS) - 1;
  }

  static long epochMillisOf(long timestamp) {
    return timestamp >> COUNTER_BITS;
  }

  private static @Nullable Object read(Frameworks frameworks, Object lock, String name) {
    Field field = frameworks.descriptions().get(lock.getClass()).field(name);
    return field == null ? null : Description.read(field, lock);
  }
}
