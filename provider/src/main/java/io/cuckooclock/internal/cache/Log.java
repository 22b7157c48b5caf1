package io.cuckooclock.internal.cache;

/** The provider's logger, found on first use, as starting the logging system is slow. */
public final class Log {
  private Log() {}

  public static System.Logger get() {
    return System.getLogger("io.cuckooclock");
  }
}
