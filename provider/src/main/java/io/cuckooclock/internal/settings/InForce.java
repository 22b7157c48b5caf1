package io.cuckooclock.internal.settings;

/**
 * One setting as an operator is shown it. It never holds a password.
 *
 * @param origin a file and its line or another source, or else one of the constants here
 * @param property the key as it was written there, which may be a pattern's; empty if none was
 */
public record InForce(String value, String origin, String property) {
  /** The origin of all that was passed to {@code getCacheManager}. */
  public static final String ARGUMENT = "the manager's properties";

  static final String DEFAULT = "default";
  static final String CODE = "code";
  static final String HIBERNATE = "the rules for Hibernate";
  static final String CHANGED = "changed while running";

  static InForce unwritten(String value, String origin) {
    return new InForce(value, origin, "");
  }

  static InForce written(String value, Setting setting) {
    return new InForce(value, setting.written().place(), setting.written().key());
  }
}
