package io.cuckooclock.internal.events;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The threads that deliver events. Each task gets a thread at once, so one may stall alone. */
public interface Notifiers extends Executor {
  boolean includesCurrentThread();

  /**
   * The thread that this one waits for, through any number of keys; itself if it waits for none.
   */
  @Nullable Thread lastBlockerOf(Thread thread);
}
