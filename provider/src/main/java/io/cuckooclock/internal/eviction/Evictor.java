package io.cuckooclock.internal.eviction;

import io.cuckooclock.Eviction;
import org.jspecify.annotations.Nullable;

/**
 * A budget's eviction policy together with its history of departed keys.
 *
 * <p>The budget calls every method under its lock, so each does bounded work. A new node goes
 * through {@link #arrive}, then {@link #victim} and {@link #evict} until there is room, then {@link
 * #add}. Other nodes may come and go in between, and an arrival may never be added.
 *
 * <p>A {@code keyHash} is a node's hash salted by its cache: 64 well-mixed bits. A node that leaves
 * has both links null.
 */
public interface Evictor {
  /**
   * Makes an empty policy.
   *
   * @param weightsAreBytes whether the capacity is in bytes, and so also covers {@link #bytes};
   *     otherwise it is in entries
   */
  static Evictor create(
      Eviction eviction, long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    return switch (eviction) {
      case CLOCK -> new ClockEvictor(capacity, weightsAreBytes, sizes);
      case LRU -> new LruEvictor(capacity, weightsAreBytes, sizes);
      case LFU -> new LfuEvictor(capacity, weightsAreBytes, sizes);
      case RANDOM -> new RandomEvictor(capacity, weightsAreBytes, sizes);
      case SOONEST_EXPIRY -> new SoonestExpiryEvictor(capacity, weightsAreBytes, sizes);
    };
  }

  /**
   * Tells the policy of the caches that share it.
   *
   * @param weighsCosts whether a node is worth more if its cache's misses take longer
   */
  default void serve(CacheFacts caches, boolean weighsCosts) {}

  /** Makes the history exist from now on, for a cache that admits on second sighting. */
  void requireHistory();

  /** Returns whether the history has the key. If it has not, it records it. */
  boolean sight(long keyHash);

  /** Returns whether the history has the key, changing nothing. */
  boolean remembers(long keyHash);

  /** Deletes the key from the history. */
  void forget(long keyHash);

  /**
   * Prepares a node, whose weight is set, with what the history knows of its key, and takes the key
   * out of the history.
   *
   * @param adaptive whether the node must earn its place, as with adaptive admission
   * @return the probability that twice the capacity would still have held the key
   */
  double arrive(Node node, long keyHash, boolean adaptive);

  void add(Node node);

  /** Names the node to evict so that one of this weight fits; null only if there is none. */
  @Nullable Node victim(int incomingWeight);

  /** Whether there is any sign that the node was read since it joined. */
  boolean wasUsed(Node node);

  /** Removes the node that {@link #victim} has just named, and remembers its key. */
  void evict(Node victim, long keyHash);

  /** Removes a node that leaves for any other reason, without remembering it. */
  void remove(Node node);

  /** Sets the weight of a node in the policy. */
  void reweigh(Node node, int weight);

  /** Whether hits must be reported to {@link #touch}; otherwise {@link Node#markHit} is enough. */
  boolean ordersByHits();

  void touch(Node node);

  /** Notes that the deadline of a node in the policy has come forward. */
  void reschedule(Node node);

  /** Changes the limit on the sum of weights and, if weights are bytes, {@link #bytes}. */
  void resize(long capacity);

  /**
   * The heap held beyond the nodes, history included. Both follow the number of nodes down as well
   * as up: with none left, only a required history remains.
   */
  long bytes();

  /** Whether {@link #arrive} gives real estimates. */
  boolean estimatesTwiceTheCapacity();

  long historyBytes();

  long historySize();

  long historyCapacity();
}
