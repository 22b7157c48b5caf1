package io.cuckooclock.internal.frameworks;

import io.cuckooclock.internal.objects.Description;
import java.lang.reflect.Field;

/** What guards need to know of Hibernate's locks and timestamps. */
public final class LockRules {
  /** A timestamp is the wall clock in milliseconds, over this many bits of a counter. */
  static final int COUNTER_BITS = 12;

  private LockRules() {}

  /**
   * Whether a transaction still holds the lock. A delete, a rollback and every change to a
   * collection leave a released one behind, which nothing replaces.
   */
  public static boolean isHeld(Frameworks frameworks, Object lock) {
    for (Field field : frameworks.descriptions().get(lock.getClass()).fields()) {
      if (field.getName().equals("multiplicity")
          && Description.read(field, lock) instanceof Integer holders) {
        return holders > 0;
      }
    }
    return true;
  }

  /** The greatest timestamp that Hibernate gives out in this millisecond of the wall clock. */
  public static long lastTimestampAt(long epochMillis) {
    return ((epochMillis + 1) << COUNTER_BITS) - 1;
  }
}
