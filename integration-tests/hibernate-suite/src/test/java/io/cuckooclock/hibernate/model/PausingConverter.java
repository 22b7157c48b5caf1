package io.cuckooclock.hibernate.model;

import jakarta.persistence.AttributeConverter;

/**
 * Changes no value, but can stop a thread that has a row from the database and has not cached it.
 *
 * <p>Hibernate's types reach this object, and cached query results reach the types. It is large and
 * not serializable, so a cache that weighs or serializes Hibernate's machinery fails the tests.
 */
public class PausingConverter implements AttributeConverter<Integer, Integer> {
  private static final ThreadLocal<Runnable> PAUSE = new ThreadLocal<>();

  final byte[] ballast = new byte[1024 * 1024];

  /** Runs the action, and within it the pause, once, when the first value is converted. */
  public static void pauseDuring(Runnable action, Runnable pause) {
    PAUSE.set(pause);
    try {
      action.run();
    } finally {
      PAUSE.remove();
    }
  }

  @Override
  public Integer convertToDatabaseColumn(Integer attribute) {
    return attribute;
  }

  @Override
  public Integer convertToEntityAttribute(Integer column) {
    Runnable pause = PAUSE.get();
    if (pause != null) {
      PAUSE.remove();
      pause.run();
    }
    return column;
  }
}
