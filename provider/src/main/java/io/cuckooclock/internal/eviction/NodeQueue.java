package io.cuckooclock.internal.eviction;

import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue through the nodes' own links, so a node is in at most one. */
public final class NodeQueue {
  private @Nullable Node head;
  private @Nullable Node tail;
  private int size;
  private long weight;

  public @Nullable Node head() {
    return head;
  }

  public boolean isEmpty() {
    return head == null;
  }

  public int size() {
    return size;
  }

  /** The sum of the nodes' weights. */
  public long weight() {
    return weight;
  }

  public void add(Node node) {
    node.previous = tail;
    if (tail == null) {
      head = node;
    } else {
      tail.next = node;
    }
    tail = node;
    size++;
    weight += node.weight();
  }

  public void remove(Node node) {
    Node previous = node.previous;
    Node next = node.next;
    if (previous == null) {
      head = next;
    } else {
      previous.next = next;
    }
    if (next == null) {
      tail = previous;
    } else {
      next.previous = previous;
    }
    node.previous = null;
    node.next = null;
    size--;
    weight -= node.weight();
  }

  /** Changes the weight of a node in this queue, which keeps its place. */
  public void reweigh(Node node, int newWeight) {
    weight += newWeight - node.weight();
    node.setWeight(newWeight);
  }
}
