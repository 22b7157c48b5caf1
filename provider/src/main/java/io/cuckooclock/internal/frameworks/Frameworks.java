package io.cuckooclock.internal.frameworks;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Maps Hibernate and Spring onto the engine's general notions: pinned caches, guarded keys, and
 * immutable and shared types. Everything is matched by name, so neither framework has to be
 * present, and either may live in any class loader.
 */
public final class Frameworks {
  private static final Frameworks STANDARD = new Frameworks(true);

  private final boolean hibernate;
  private final Descriptions descriptions;
  private final ClassCache<Role> roles =
      new ClassCache<>() {
        @Override
        protected Role compute(Class<?> type) {
          return hibernate ? roleOf(type) : Role.NONE;
        }
      };

  /** What a value is to a read-write region: a lock, a row with its timestamp, or neither. */
  private record Role(boolean lock, @Nullable Field timestamp) {
    static final Role NONE = new Role(false, null);
  }

  private Frameworks(boolean hibernate) {
    this.hibernate = hibernate;
    descriptions = hibernate ? Descriptions.standard() : Descriptions.without("org.hibernate.");
  }

  /** Returns all the rules. */
  public static Frameworks standard() {
    return STANDARD;
  }

  /** Returns the rules without Hibernate's, so that a test can show what each one prevents. */
  public static Frameworks withoutHibernate() {
    return new Frameworks(false);
  }

  /** Returns the descriptions of classes under these rules. */
  public Descriptions descriptions() {
    return descriptions;
  }

  /** Returns whether a cache of this name must never refuse, evict or expire an entry. */
  public boolean isPinnedRegion(String cacheName) {
    return hibernate && HibernateRules.isTimestampsRegion(cacheName);
  }

  /** Returns whether a value of this class is a lock, which guards its key. */
  public boolean isLock(Class<?> valueType) {
    return valueType.getClassLoader() != null && roles.get(valueType).lock();
  }

  /** Returns when the session that read a row began, if the value is a read-write region's row. */
  public OptionalLong rowTimestamp(Object value) {
    Field timestamp = roles.get(value.getClass()).timestamp();
    return timestamp != null && Description.read(timestamp, value) instanceof Long time
        ? OptionalLong.of(time)
        : OptionalLong.empty();
  }

  /** Returns how long a lock guards its key. */
  public Duration guardTime() {
    return HibernateRules.LOCK_TIMEOUT;
  }

  private Role roleOf(Class<?> type) {
    if (type.getName().equals(HibernateRules.ROW)) {
      return new Role(false, descriptions.get(type).field("timestamp"));
    }
    return isSubtype(type, HibernateRules.LOCK) ? new Role(true, null) : Role.NONE;
  }

  private static boolean isSubtype(Class<?> type, String name) {
    for (Class<?> implemented : type.getInterfaces()) {
      if (isSubtype(implemented, name)) {
        return true;
      }
    }
    Class<?> parent = type.getSuperclass();
    return type.getName().equals(name) || (parent != null && isSubtype(parent, name));
  }
}
