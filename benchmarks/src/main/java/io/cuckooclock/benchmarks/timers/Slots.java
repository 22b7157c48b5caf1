package io.cuckooclock.benchmarks.timers;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of doubly linked lists, and the timers' nodes: what the lists and flat wheels share. */
final class Slots {
  static final class Node {
    final int timer;
    int slot;

    /** A deadline or a countdown, as the design has it. */
    int time;

    @Nullable Node previous;
    @Nullable Node next;

    Node(int timer) {
      this.timer = timer;
    }
  }

  private final Node[] nodes;
  private final @Nullable Node[] firsts;

  /** There are at least so many slots: a power of two. */
  Slots(int timers, int atLeast) {
    nodes = new Node[timers];
    Arrays.setAll(nodes, Node::new);
    firsts = new Node[atLeast <= 1 ? 1 : Integer.highestOneBit(atLeast - 1) * 2];
  }

  int count() {
    return firsts.length;
  }

  int slotOf(int tick) {
    return tick & (firsts.length - 1);
  }

  Node node(int timer) {
    return nodes[timer];
  }

  @Nullable Node first(int slot) {
    return firsts[slot];
  }

  /** How many of the ticks after this one have empty slots, counting no further than the most. */
  int emptyAfter(int tick, int most) {
    int empty = 0;
    while (empty < most && firsts[slotOf(tick + 1 + empty)] == null) {
      empty++;
    }
    return empty;
  }

  /** Links the node in after another, or first if that is null. */
  void insert(Node node, int slot, @Nullable Node before) {
    Node after = before == null ? firsts[slot] : before.next;
    node.slot = slot;
    join(slot, before, node);
    join(slot, node, after);
  }

  void remove(Node node) {
    join(node.slot, node.previous, node.next);
    node.previous = null;
    node.next = null;
  }

  private void join(int slot, @Nullable Node before, @Nullable Node after) {
    if (before == null) {
      firsts[slot] = after;
    } else {
      before.next = after;
    }
    if (after != null) {
      after.previous = before;
    }
  }
}
