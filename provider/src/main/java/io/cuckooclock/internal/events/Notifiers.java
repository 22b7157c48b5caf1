package io.cuckooclock.internal.events;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The threads that deliver events. A task that stalls delays the others only briefly. */
public interface Notifiers extends Executor {
  /** Whether tasks wait for a thread. One that has more to do then queues itself behind them. */
  boolean isCrowded();

  boolean includesCurrentThread();

  /**
   * The thread that this one waits for, through any number of keys; itself if it waits for none.
   */
  @Nullable Thread lastBlockerOf(Thread thread);
}
