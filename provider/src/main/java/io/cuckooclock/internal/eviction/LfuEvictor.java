package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Evicts the least frequently used node, and of those the one that reached its count first, in
 * constant time (Shah, Mitra and Matani, 2010).
 *
 * <p>Frequencies are linked in ascending order of count, and none is empty. A node has no room for
 * both its neighbours and its frequency, so its {@code next} link points to a link that queues for
 * it.
 */
final class LfuEvictor extends RememberingEvictor {
  private final long linkBytes;
  private final long frequencyBytes;

  /** Stands below the lowest frequency and is the only one without links. */
  private final Frequency sentinel = new Frequency(0);

  private int size;
  private int frequencies;

  LfuEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes);
    linkBytes = sizes.instance(Link.class);
    frequencyBytes = sizes.instance(Frequency.class) + sizes.instance(NodeQueue.class);
  }

  @Override
  int size() {
    return size;
  }

  /** Includes what the next node will need, so that adding it does not overdraw the budget. */
  @Override
  long structureBytes() {
    if (size == 0) {
      return 0;
    }
    int missingFirstFrequency = sentinel.higher.count == 1 ? 0 : 1;
    return (size + 1) * linkBytes + (frequencies + missingFirstFrequency) * frequencyBytes;
  }

  @Override
  public void add(Node node) {
    Link link = new Link(node, above(sentinel));
    link.frequency.links.add(link);
    node.next = link;
    size++;
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    return sentinel.higher.links.head() instanceof Link link ? link.holder : null;
  }

  @Override
  void unlink(Node node) {
    leaveFrequency(linkOf(node));
    node.next = null;
    size--;
  }

  @Override
  public boolean ordersByHits() {
    return true;
  }

  @Override
  public void touch(Node node) {
    Link link = linkOf(node);
    Frequency frequency = link.frequency;
    if (frequency.links.size() == 1 && frequency.higher.count != frequency.count + 1) {
      frequency.count++;
      return;
    }
    Frequency higher = above(frequency);
    leaveFrequency(link);
    link.frequency = higher;
    higher.links.add(link);
  }

  /** Returns the frequency for one more use, making it if need be. */
  private Frequency above(Frequency frequency) {
    if (frequency.higher.count != frequency.count + 1) {
      Frequency inserted = new Frequency(frequency.count + 1);
      inserted.lower = frequency;
      inserted.higher = frequency.higher;
      frequency.higher.lower = inserted;
      frequency.higher = inserted;
      frequencies++;
    }
    return frequency.higher;
  }

  private void leaveFrequency(Link link) {
    Frequency frequency = link.frequency;
    frequency.links.remove(link);
    if (frequency.links.isEmpty()) {
      frequency.lower.higher = frequency.higher;
      frequency.higher.lower = frequency.lower;
      frequencies--;
    }
  }

  private static Link linkOf(Node node) {
    return (Link) requireNonNull(node.next);
  }

  /** The nodes with one count of uses, in a circle of frequencies through the sentinel. */
  private static final class Frequency {
    final NodeQueue links = new NodeQueue();
    long count;
    Frequency lower = this;
    Frequency higher = this;

    Frequency(long count) {
      this.count = count;
    }
  }

  private static final class Link extends Node {
    final Node holder;
    Frequency frequency;

    Link(Node holder, Frequency frequency) {
      super(0);
      this.holder = holder;
      this.frequency = frequency;
    }
  }
}
