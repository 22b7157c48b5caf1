package io.cuckooclock.internal.hibernate;

import org.jspecify.annotations.Nullable;

/**
 * A key of a persistence unit that is not the first to use its region. Its hash code and its digest
 * are those of Hibernate's key, so a change on another node reaches the copy of every unit,
 * whatever numbers the units have there.
 */
public final class UnitKey {
  private final int unit;
  private final Object key;

  private UnitKey(int unit, Object key) {
    this.unit = unit;
    this.key = key;
  }

  /** The key under which a unit stores Hibernate's key. Unit 0 pays for no wrapper. */
  public static Object of(int unit, Object key) {
    return unit == 0 ? key : new UnitKey(unit, key);
  }

  /** Hibernate's own key, given any key of a region. */
  public static Object unwrap(Object stored) {
    return stored instanceof UnitKey wrapped ? wrapped.key : stored;
  }

  public static int unitOf(Object stored) {
    return stored instanceof UnitKey wrapped ? wrapped.unit : 0;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof UnitKey other && unit == other.unit && key.equals(other.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
