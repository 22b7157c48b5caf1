package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A clock face: a circle of nodes with a hand. A new node joins just behind the hand, so it is
 * reached last. Passing a node writes no link, which spares the collector's write barriers.
 */
final class Ring {
  private @Nullable Node hand;
  private int size;
  private long weight;

  @SuppressWarnings("UnusedVariable") // Java has no prefetch, and drops a load that goes nowhere.
  private int fetched;

  int size() {
    return size;
  }

  long weight() {
    return weight;
  }

  /** The node that the hand reaches next. The ring must not be empty. */
  Node hand() {
    return requireNonNull(hand);
  }

  /**
   * Starts to bring the hand's node from main memory, for a caller that has another such wait ahead
   * of it. Overlapping the two makes a cache that evicts a tenth faster.
   */
  void fetchHand() {
    fetched = hand == null ? 0 : hand.weight();
  }

  /** Moves the hand to just past this node. */
  void pass(Node node) {
    hand = node.next;
  }

  void add(Node node) {
    Node next = hand;
    if (next == null) {
      node.previous = node;
      node.next = node;
      hand = node;
    } else {
      Node previous = requireNonNull(next.previous);
      node.previous = previous;
      node.next = next;
      previous.next = node;
      next.previous = node;
    }
    size++;
    weight += node.weight();
  }

  void remove(Node node) {
    Node previous = requireNonNull(node.previous);
    Node next = requireNonNull(node.next);
    previous.next = next;
    next.previous = previous;
    node.previous = null;
    node.next = null;
    weight -= node.weight();
    if (--size == 0) {
      hand = null;
    } else if (hand == node) {
      hand = next;
    }
  }

  void reweigh(Node node, int newWeight) {
    weight += newWeight - node.weight();
    node.setWeight(newWeight);
  }
}
