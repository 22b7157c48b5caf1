package io.cuckooclock;

/** How a full budget chooses the entry that must go. Expired entries always go first. */
public enum Eviction {
  /** Balances recency, frequency and size, and adapts to the workload. The default. */
  CLOCK,
  /** Evicts the least recently used entry. A hit takes a lock. */
  LRU,
  /** Evicts the least frequently used entry, and of those the oldest. A hit takes a lock. */
  LFU,
  /** Evicts any entry with equal probability. */
  RANDOM,
  /** Evicts the entry that would expire first. */
  SOONEST_EXPIRY
}
