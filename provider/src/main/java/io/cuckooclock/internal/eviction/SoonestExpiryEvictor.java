package io.cuckooclock.internal.eviction;

import org.jspecify.annotations.Nullable;

/**
 * Evicts the node with the earliest deadline, from a binary heap. Nodes that never expire go last,
 * the oldest first.
 *
 * <p>Readers postpone deadlines without telling the policy, so the heap is ordered by the deadline
 * last seen, which is never later than the real one. A top whose key is still true is therefore the
 * true minimum.
 */
final class SoonestExpiryEvictor extends ArrayEvictor {
  /** Some 146 years. Keys from here on count arrivals, not time. */
  private static final long NEVER = 1L << 62;

  /** Bounds one hold of the lock. Past it, the victim is the soonest by its last seen deadline. */
  private static final int MAX_CORRECTIONS = 1 << 14;

  private long eternalArrivals;

  SoonestExpiryEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes, /* keyed= */ true);
  }

  @Override
  public void add(Node node) {
    long key = keyFor(node);
    nodes.add(node, key);
    settle(size() - 1, node, key);
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    if (size() == 0) {
      return null;
    }
    for (int corrections = 0; corrections < MAX_CORRECTIONS; corrections++) {
      Node top = nodes.get(0);
      if (Math.min(top.deadline(), NEVER) <= nodes.key(0)) {
        break;
      }
      settle(0, top, keyFor(top));
    }
    return nodes.get(0);
  }

  @Override
  void unlink(Node node) {
    int index = nodes.indexOf(node);
    nodes.remove(node);
    if (index < size()) {
      settle(index, nodes.get(index), nodes.key(index));
    }
  }

  @Override
  public void reschedule(Node node) {
    settle(nodes.indexOf(node), node, keyFor(node));
  }

  private long keyFor(Node node) {
    long deadline = node.deadline();
    return deadline < NEVER ? deadline : NEVER + eternalArrivals++;
  }

  /** Moves a node from this index up or down to where its key belongs. */
  private void settle(int start, Node node, long key) {
    int index = start;
    while (index > 0 && nodes.key((index - 1) / 2) > key) {
      index = fill(index, (index - 1) / 2);
    }
    while (index < size() / 2) {
      int child = 2 * index + 1;
      if (child + 1 < size() && nodes.key(child + 1) < nodes.key(child)) {
        child++;
      }
      if (nodes.key(child) > key) {
        break;
      }
      index = fill(index, child);
    }
    nodes.set(index, node, key);
  }

  /** Fills a hole from another index, and returns the new hole. */
  private int fill(int hole, int from) {
    nodes.set(hole, nodes.get(from), nodes.key(from));
    return from;
  }
}
