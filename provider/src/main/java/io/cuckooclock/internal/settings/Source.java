package io.cuckooclock.internal.settings;

import java.util.concurrent.atomic.AtomicLong;
import javax.cache.CacheException;

/**
 * Where settings come from.
 *
 * @param label what messages call it
 * @param identity equal for managers that read the very same source
 */
record Source(Kind kind, String label, String identity) {
  private static final AtomicLong ARGUMENTS = new AtomicLong();

  enum Kind {
    FILE(0),
    ARGUMENT(1),
    SYSTEM(2);

    /** The higher rank wins. */
    final int rank;

    Kind(int rank) {
      this.rank = rank;
    }
  }

  CacheException error(int line, String problem) {
    return new Assignment(this, line, "", "").error(problem);
  }

  /** The part of this source that came from an environment variable. */
  Source variable(String name) {
    return new Source(kind, "the variable " + Text.quote(name), identity);
  }

  static Source file(String location) {
    return new Source(Kind.FILE, Text.quote(location), location);
  }

  static Source argument() {
    return new Source(Kind.ARGUMENT, InForce.ARGUMENT, "properties " + ARGUMENTS.incrementAndGet());
  }

  static Source system() {
    return new Source(Kind.SYSTEM, "system properties", "system properties");
  }
}
