package io.cuckooclock.internal.store;

import io.cuckooclock.internal.table.Entry;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches and vetoes a cache's changes on behalf of something that the store knows nothing of. No
 * method waits or throws, and those of one key's changes are called under that key's claim. Only
 * {@link Store#claimOrRemove} reports a removal without it.
 */
public interface Interceptor {
  /** What is to become of a write. Of several decisions, the last in this list prevails. */
  enum Decision {
    STORE,
    /** Store it even if the key is a first sighting. */
    ADMIT,
    /** Store it whatever the budget, and evict it only once the interceptor ends the hold. */
    HOLD,
    /** The value may be stale: leave the key absent. */
    REFUSE
  }

  /** The least lifetime of a held entry. */
  long HOLD_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** Returns the value to stage in place of this one. */
  default <V> V rewrite(V value) {
    return value;
  }

  /** Decides on a write, just before its value is stored. */
  default Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    return Decision.STORE;
  }

  /**
   * Whether a put of this value, under its key's claim, may skip {@link #linked}, {@link #rewrite}
   * and {@link #decide}.
   */
  default boolean ignores(Object value) {
    return false;
  }

  /** One key was removed, whether or not it was present. */
  default void removed(Origin origin, Object key) {}

  /**
   * An operator is evicting whatever has this key or id or, for null, everything: also what is
   * still on its way into the cache.
   */
  default void operatorEvicts(@Nullable Object id) {}

  /** Whether a stored value is a lock and no data: nothing hides it or shortens its lifetime. */
  default boolean isLock(Object value) {
    return false;
  }

  /** A read on this thread has missed, and leaves loading to its caller. */
  default void missed(Object key) {}

  /** What a load that holds no claim notes as it begins, for {@link #outdates}. Never negative. */
  default long stamp() {
    return 0;
  }

  /** Whether the key may have changed elsewhere since a load of this stamp and age began. */
  default boolean outdates(Object key, long stamp, long ageNanos) {
    return false;
  }

  /** The bytes held here for a key in the table, which are charged to its entry. */
  default int overhead(Object key) {
    return 0;
  }

  /** An entry or a placeholder has joined the table or, with the same key object, left it. */
  default void linked(Object key, boolean joined) {}

  /** The cache is about to be emptied. */
  default void beforeClear() {}

  /** The application has had the cache emptied. */
  default void afterClear() {}

  /** Time has passed that no reaper follows, or the budget's limit has changed. */
  default void cleanUp() {}
}
