package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.internal.expiry.Timer;
import io.cuckooclock.internal.expiry.TimingWheel;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The provider's wheel, left alone until the time that it names, as the reaper leaves it. A tick
 * fires all that is due, and cascades at most one batch beyond that.
 */
final class HierarchicalWheel implements Timers {
  /** The wheel's own tick. Any tick of at least twice this works too. */
  static final long TICK_NANOS = 1 << 20;

  private static final int BATCH = 256;

  private final TimingWheel wheel = new TimingWheel(type -> 0, (type, length) -> 0);
  private final Node[] nodes;
  private final long tickNanos;
  private long now;
  private long wake;

  HierarchicalWheel(int timers, long tickNanos) {
    this.tickNanos = tickNanos;
    nodes = new Node[timers];
    Arrays.setAll(nodes, Node::new);
  }

  @Override
  public void start(int timer, int delay) {
    // A timer fires when the tick of its deadline has ended.
    nodes[timer].deadline = now + (delay - 1) * tickNanos;
    wheel.advance(now, 0);
    wheel.start(nodes[timer]);
    wake = wheel.nextWake();
  }

  @Override
  public void stop(int timer) {
    wheel.stop(nodes[timer]);
  }

  @Override
  public int skip(int most) {
    int idle = (int) Math.min(most, Math.max(0, wake - now - 1) / tickNanos);
    now += idle * tickNanos;
    return idle;
  }

  @Override
  public void tick(IntConsumer fired) {
    now += tickNanos;
    if (now >= wake) {
      reap(fired);
    }
  }

  private void reap(IntConsumer fired) {
    boolean caughtUp;
    do {
      caughtUp = wheel.advance(now, BATCH);
      for (Timer due = wheel.pollDue(); due != null; due = wheel.pollDue()) {
        fired.accept(((Node) due).timer);
      }
    } while (!caughtUp && wheel.isBehind());
    wake = wheel.nextWake();
  }

  private static final class Node implements Timer {
    final int timer;
    long deadline;
    private @Nullable Timer previous;
    private @Nullable Timer next;

    Node(int timer) {
      this.timer = timer;
    }

    @Override
    public long deadline() {
      return deadline;
    }

    @Override
    public @Nullable Timer previousTimer() {
      return previous;
    }

    @Override
    public void setPreviousTimer(@Nullable Timer link) {
      previous = link;
    }

    @Override
    public @Nullable Timer nextTimer() {
      return next;
    }

    @Override
    public void setNextTimer(@Nullable Timer link) {
      next = link;
    }
  }
}
