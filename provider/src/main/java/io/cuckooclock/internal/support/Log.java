package io.cuckooclock.internal.support;

/** The provider's logger, found on first use, as starting the logging system is slow. */
public final class Log {
  private Log() {}

  public static System.Logger get() {
    return System.getLogger("io.cuckooclock");
  }

  public static void warn(String message) {
    get().log(System.Logger.Level.WARNING, message);
  }

  public static void warn(String message, Throwable cause) {
    get().log(System.Logger.Level.WARNING, message, cause);
  }
}
