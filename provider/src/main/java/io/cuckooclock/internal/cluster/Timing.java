package io.cuckooclock.internal.cluster;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The protocol's intervals, in microseconds.
 *
 * <p>The bound is spent like this: three quarters on waiting for a node that has gone silent, at
 * most a sixteenth on noticing, and the rest on the network's shortest delay and on scheduling.
 *
 * @param bound the longest that a node may serve what another has changed
 * @param forgetAfter how long a silent node keeps the others from caching
 */
record Timing(long bound, long forgetAfter) {
  /**
   * How old a value may be when a put brings it from the source. Hibernate's locks last as long.
   */
  static final long SLOWEST_LOAD = 60_000_000;

  private static final long LONGEST_TICK = 100_000;
  private static final long SHORTEST_PACE = 1000;

  /** So the server delivers at most 100,000 messages a second. */
  private static final long PER_DELIVERY = 10;

  /** A year is as good as for ever, and leaves room for sums. */
  private static final long LONGEST_SETTING = TimeUnit.DAYS.toMicros(365);

  static Timing of(Duration bound, Duration forgetAfter) {
    return new Timing(micros(bound), micros(forgetAfter));
  }

  /** The longest between a node's messages. */
  long heartbeat() {
    return bound / 4;
  }

  /** The age at which a node's last message no longer vouches for it. */
  long silence() {
    return 3 * heartbeat();
  }

  /** How late a node's messages may come without its seeming silent between two of them. */
  long tolerableDelay() {
    return silence() - heartbeat() - tick();
  }

  /** The longest between two looks at whether this node is still in step. */
  long tick() {
    return Math.min(bound / 16, LONGEST_TICK);
  }

  /**
   * How long changes wait after a message, so that a busy node sends batches. Every node hears
   * every node, so it grows with the square of their number.
   */
  long pace(int nodes) {
    return Math.min(Math.max(SHORTEST_PACE, PER_DELIVERY * nodes * nodes), tick());
  }

  private static long micros(Duration duration) {
    return Math.min(TimeUnit.MICROSECONDS.convert(duration), LONGEST_SETTING);
  }
}
