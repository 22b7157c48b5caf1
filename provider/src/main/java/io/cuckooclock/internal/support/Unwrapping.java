package io.cuckooclock.internal.support;

/** The standard's {@code unwrap}. */
public final class Unwrapping {
  private Unwrapping() {}

  /**
   * Casts the object, or explains why not.
   *
   * @param offered the type to suggest if the one asked for does not fit
   */
  public static <T> T unwrap(Object object, Class<T> type, Class<?> offered) {
    if (!type.isInstance(object)) {
      throw new IllegalArgumentException(
          "cannot unwrap to " + type.getName() + "; ask for " + offered.getName());
    }
    return type.cast(object);
  }
}
