package io.cuckooclock.benchmarks.timers;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A four-way heap whose nodes know their place, so that stopping needs no search, as it would in a
 * {@code PriorityQueue}. Deadlines lie in an array of their own, so comparing touches no node.
 */
final class Heap implements Timers {
  private static final int WAYS = 4;

  private static final class Node {
    final int timer;
    int place;

    Node(int timer) {
      this.timer = timer;
    }
  }

  private final Node[] nodes;
  private final Node[] heap;
  private final int[] deadlines;
  private int size;
  private int now;

  Heap(int timers) {
    nodes = new Node[timers];
    Arrays.setAll(nodes, Node::new);
    heap = new Node[timers];
    deadlines = new int[timers];
  }

  @Override
  public void start(int timer, int delay) {
    put(rise(size++, now + delay), nodes[timer], now + delay);
  }

  @Override
  public void stop(int timer) {
    int hole = nodes[timer].place;
    int deadline = deadlines[--size];
    if (hole < size) {
      put(rise(sink(hole, deadline), deadline), heap[size], deadline);
    }
  }

  @Override
  public int skip(int most) {
    int idle = size == 0 ? most : Math.min(most, deadlines[0] - now - 1);
    now += idle;
    return idle;
  }

  @Override
  public void tick(IntConsumer fired) {
    now++;
    while (size > 0 && deadlines[0] == now) {
      int timer = heap[0].timer;
      stop(timer);
      fired.accept(timer);
    }
  }

  /** Moves a hole up to where the deadline belongs. */
  private int rise(int from, int deadline) {
    int hole = from;
    while (hole > 0 && deadlines[(hole - 1) / WAYS] > deadline) {
      int parent = (hole - 1) / WAYS;
      put(hole, heap[parent], deadlines[parent]);
      hole = parent;
    }
    return hole;
  }

  private int sink(int from, int deadline) {
    int hole = from;
    for (int first = hole * WAYS + 1; first < size; first = hole * WAYS + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(first + WAYS, size); child++) {
        least = deadlines[child] < deadlines[least] ? child : least;
      }
      if (deadlines[least] >= deadline) {
        break;
      }
      put(hole, heap[least], deadlines[least]);
      hole = least;
    }
    return hole;
  }

  private void put(int place, Node node, int deadline) {
    heap[place] = node;
    deadlines[place] = deadline;
    node.place = place;
  }
}
