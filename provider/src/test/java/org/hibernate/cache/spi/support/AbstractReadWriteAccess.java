package org.hibernate.cache.spi.support;

import java.util.function.BooleanSupplier;
import org.hibernate.cache.spi.access.SoftLock;

/** Stands in for the values of Hibernate's read-write regions, with the fields that matter. */
public final class AbstractReadWriteAccess {
  private AbstractReadWriteAccess() {}

  /** Where Hibernate caches a row that it has inserted. */
  public static boolean afterInsert(BooleanSupplier put) {
    return put.getAsBoolean();
  }

  /** A row, and when the session that read it began. */
  public record Item(Object value, long timestamp) {}

  /** A lock, and how many transactions hold it. */
  public record SoftLockImpl(int multiplicity) implements SoftLock {}
}
