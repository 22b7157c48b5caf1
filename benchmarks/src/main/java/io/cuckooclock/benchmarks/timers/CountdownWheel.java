package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.timers.Slots.Node;
import java.util.function.IntConsumer;

/**
 * A hashed wheel with unordered slots, where each timer counts down the rounds that it must wait.
 * With one slot a round is a tick, and this is the unordered list.
 */
final class CountdownWheel implements Timers {
  private final Slots slots;
  private int now;

  CountdownWheel(int timers, int slotCount) {
    slots = new Slots(timers, slotCount);
  }

  @Override
  public void start(int timer, int delay) {
    Node node = slots.node(timer);
    node.time = (delay - 1) >> Integer.numberOfTrailingZeros(slots.count());
    slots.insert(node, slots.slotOf(now + delay), null);
  }

  @Override
  public void stop(int timer) {
    slots.remove(slots.node(timer));
  }

  @Override
  public int skip(int most) {
    int idle = slots.emptyAfter(now, most);
    now += idle;
    return idle;
  }

  @Override
  public void tick(IntConsumer fired) {
    for (Node node = slots.first(slots.slotOf(++now)); node != null; ) {
      Node next = node.next;
      if (node.time-- == 0) {
        slots.remove(node);
        fired.accept(node.timer);
      }
      node = next;
    }
  }
}
