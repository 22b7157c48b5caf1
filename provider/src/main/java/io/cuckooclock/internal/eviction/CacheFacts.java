package io.cuckooclock.internal.eviction;

/** What a policy may ask about the cache that a node belongs to. */
public interface CacheFacts {
  /** Whether the budget would rather take the node back than have it evicted, if it was used. */
  boolean isNearReserve(Node node);

  /** The base-2 logarithm of the microseconds that a miss of that cache takes. */
  double logMissCost(Node node);

  /** How far that figure can be trusted: from 0, if nothing is known, to 1. */
  double trustInMissCost(Node node);
}
