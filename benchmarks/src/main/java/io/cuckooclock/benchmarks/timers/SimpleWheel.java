package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.timers.Slots.Node;
import java.util.function.IntConsumer;

/** A slot for every tick of its span: no timer is looked at before it fires. */
final class SimpleWheel implements Timers {
  private final Slots slots;
  private int now;

  SimpleWheel(int timers, int span) {
    slots = new Slots(timers, span);
  }

  @Override
  public void start(int timer, int delay) {
    if (delay > slots.count()) {
      throw new IllegalArgumentException(
          "A delay of " + delay + " ticks is past the wheel's span of " + slots.count());
    }
    slots.insert(slots.node(timer), slots.slotOf(now + delay), null);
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
    int slot = slots.slotOf(++now);
    for (Node node = slots.first(slot); node != null; node = slots.first(slot)) {
      slots.remove(node);
      fired.accept(node.timer);
    }
  }
}
