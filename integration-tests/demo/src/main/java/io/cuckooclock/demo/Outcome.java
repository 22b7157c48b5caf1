package io.cuckooclock.demo;

import io.cuckooclock.Usage;
import java.time.Duration;
import java.util.Optional;

/**
 * What serving the requests took.
 *
 * @param answers a checksum of every answer, in order
 * @param cache empty if the cache was off
 */
record Outcome(long answers, long statements, Duration time, Optional<CacheFigures> cache) {
  /**
   * What the cache did.
   *
   * @param hitRate the share of rows, collections and query results that Hibernate found cached
   * @param usage the cache's own account
   * @param bytesCharged the part of its bytes that counts against the budget
   * @param heapHeld the bytes that the garbage collector freed once the cache was closed
   */
  record CacheFigures(double hitRate, Usage usage, long bytesCharged, long heapHeld) {}
}
