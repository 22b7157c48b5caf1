package io.cuckooclock;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * A snapshot of what a cache, or all caches of a manager, hold and have done. Counts start when the
 * cache is created and need no statistics, except where said. Not for users to implement: it may
 * gain methods.
 */
public interface Usage {
  /** Returns the number of entries held. */
  long entries();

  /**
   * Returns the bytes charged: keys, values and bookkeeping. Caches that share a budget divide its
   * filter and its wheel among them. A cache that is limited by entries weighs nothing, and reports
   * its bookkeeping alone. A manager's sum includes its pinned caches, such as Hibernate's
   * timestamps, which are outside every budget.
   */
  long bytes();

  /**
   * Returns the budget in bytes that applies, which other caches may share; for a manager, the sum
   * of its shared budget and its caches' own. Empty for a cache pinned or limited by entries.
   */
  OptionalLong budget();

  /** Returns the limit of a cache that is limited by entries. Empty for a manager. */
  OptionalLong maxEntries();

  /** Returns how many entries left to free space, refused writes included. */
  long evictions();

  /** Returns how many entries expired. */
  long expirations();

  /** Returns how many writes of an absent key were stored. */
  long admissions();

  /** Returns how many writes were not stored, for any reason. */
  long refusals();

  /** Returns how many of the {@link #refusals} were entries that could not fit. */
  long oversizedRefusals();

  /**
   * Returns how often the Spring starter cached nothing, as it could not copy a key or a result.
   */
  long copyFailures();

  /** Returns how many refreshes have renewed their entry. */
  long refreshes();

  /**
   * Returns how many refreshes failed, or never gave a result. One that a write overtook counts
   * neither here nor in {@link #refreshes}.
   */
  long failedRefreshes();

  /**
   * Returns how many loads and refreshes are under way. A plain {@code @Cacheable} method is not
   * counted, as the cache does not hear when one fails.
   */
  long loadsInFlight();

  /** Returns the bytes of the whole admission filter, which other caches may share. */
  long filterBytes();

  /** Returns the share of the admission filter's slots in use, from 0 to 1. */
  double filterLoad();

  /** Returns how many reads found a value while statistics were on. */
  long hits();

  /** Returns how many reads found none while statistics were on. */
  long misses();

  /** Returns how many values were put while statistics were on. */
  long puts();

  /** Returns how many entries were removed while statistics were on. */
  long removals();

  /** Returns the share of reads that hit, from 0 to 1. Empty until statistics count a read. */
  OptionalDouble hitRate();

  /**
   * Returns an estimate of what {@link #hitRate} would have been with twice the limit. Empty until
   * statistics count a read, and with a policy other than {@link Eviction#CLOCK}.
   */
  OptionalDouble hitRateAtTwiceTheBudget();

  /**
   * Returns {@link #hitRate} for the last minute or so. Empty if statistics counted no read in it.
   */
  OptionalDouble recentHitRate();

  /** Returns {@link #hitRateAtTwiceTheBudget} for the reads of {@link #recentHitRate}. */
  OptionalDouble recentHitRateAtTwiceTheBudget();

  /**
   * Returns the mean time from a miss until its key is filled, over the latest misses, or else the
   * cost that was set. For a manager it is the mean of its caches', by their misses. Empty until
   * one is timed, which needs statistics or {@code optimize = time}.
   */
  Optional<Duration> missCost();

  /** Returns the time that the {@link #hits} would have taken as misses. It never falls. */
  Duration timeSaved();

  /** Returns the state of the link to other nodes, which all caches of a manager share. */
  Invalidation invalidation();

  /** A snapshot of a manager's link to other nodes. Not for users to implement. */
  interface Invalidation {
    /** Whether a node can trust what it holds. */
    enum State {
      /** No server is set: this is the only node. */
      OFF,
      /** Caching: connected, or else {@linkplain Invalidation#degraded degraded}. */
      IN_STEP,
      /** It may have missed a change, so it serves misses until it is back in step. */
      OUT_OF_STEP
    }

    /** Returns whether the node is caching. */
    State state();

    /**
     * Returns whether the node is caching although it may have missed a change, so that only {@code
     * max-staleness-in-failure} bounds what it serves. Always false without that setting.
     */
    default boolean degraded() {
      return false;
    }

    /** Returns the number of messages published, heartbeats included. */
    long messagesSent();

    /** Returns the number of valid messages received, heartbeats included. */
    long messagesReceived();

    /** Returns the number of malformed, oversized or foreign messages dropped. */
    long messagesDropped();

    /** Returns how often the node gave up all that it held, at once or while degraded. */
    long resynchronizations();
  }
}
