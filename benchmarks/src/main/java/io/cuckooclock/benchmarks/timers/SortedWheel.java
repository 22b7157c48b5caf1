package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.timers.Slots.Node;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A hashed wheel whose slots are in the order of deadlines. A timer seeks its place from the end,
 * where it is found at once if lifetimes are equal. With one slot, this is the ordered list.
 */
final class SortedWheel implements Timers {
  private final Slots slots;
  private final @Nullable Node[] lasts;
  private int now;

  SortedWheel(int timers, int slotCount) {
    slots = new Slots(timers, slotCount);
    lasts = new Node[slots.count()];
  }

  @Override
  public void start(int timer, int delay) {
    Node node = slots.node(timer);
    node.time = now + delay;
    int slot = slots.slotOf(node.time);
    Node before = lasts[slot];
    while (before != null && before.time > node.time) {
      before = before.previous;
    }
    slots.insert(node, slot, before);
    if (node.next == null) {
      lasts[slot] = node;
    }
  }

  @Override
  public void stop(int timer) {
    remove(slots.node(timer));
  }

  @Override
  public int skip(int most) {
    int idle = slots.count() == 1 ? untilFirst(most) : slots.emptyAfter(now, most);
    now += idle;
    return idle;
  }

  @Override
  public void tick(IntConsumer fired) {
    int slot = slots.slotOf(++now);
    for (Node node = slots.first(slot); node != null && node.time == now; ) {
      remove(node);
      fired.accept(node.timer);
      node = slots.first(slot);
    }
  }

  private int untilFirst(int most) {
    Node first = slots.first(0);
    return first == null ? most : Math.min(most, first.time - now - 1);
  }

  private void remove(Node node) {
    if (node.next == null) {
      lasts[node.slot] = node.previous;
    }
    slots.remove(node);
  }
}
