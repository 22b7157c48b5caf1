package io.cuckooclock.internal.cluster;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The protocol's intervals, in microseconds.
 *
 * <p>The bound is spent like this: three quarters on waiting for a node that has gone silent, at
 * most a sixteenth on noticing, and the rest on the network's shortest delay and on scheduling.
 *
 * <p>A second bound adds a <em>grace</em>, counted in eighths. An entry lives for a lap of six, the
 * cursor may be one behind, and a load may be one old. In Hibernate's regions a lap takes three and
 * a query's result lives for three, because its last hit may write a collection back for a new lap.
 *
 * @param bound the longest that a node may serve what another has changed
 * @param failureBound the same while messages may be lost, and no less
 * @param forgetAfter how long a silent node keeps the others from caching
 */
record Timing(long bound, long failureBound, long forgetAfter) {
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

  static Timing of(Duration bound, Duration failureBound, Duration forgetAfter) {
    return new Timing(micros(bound), micros(failureBound), micros(forgetAfter));
  }

  /** Whether a node in doubt goes on serving. */
  boolean degrades() {
    return mostLag() > 0;
  }

  /** The time in which a degraded node drops every entry once. */
  long lap() {
    return 6 * mostLag();
  }

  /** The same for Hibernate's regions, and the age at which a query's result ends. */
  long regionLap() {
    return 3 * mostLag();
  }

  /** How far a cursor may fall behind while its cache serves. */
  long mostLag() {
    return (failureBound - bound) / 8;
  }

  /** The oldest load that a degraded node stores. The start of one is known to within a tick. */
  long oldestLoad() {
    return mostLag() + 2 * tick();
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
