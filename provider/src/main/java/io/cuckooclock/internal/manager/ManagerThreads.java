package io.cuckooclock.internal.manager;

import io.cuckooclock.internal.events.Notifiers;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The shared threads as one manager uses them. Each task has that manager's class loader as its
 * context class loader, where {@code ServiceLoader} and JNDI look. An idle thread has none, so that
 * it pins no application.
 */
final class ManagerThreads implements Notifiers {
  private final ThreadPools pools;
  private final ClassLoader loader;

  ManagerThreads(ThreadPools pools, ClassLoader loader) {
    this.pools = pools;
    this.loader = loader;
  }

  Executor loaders() {
    return task -> pools.loaders().execute(() -> run(task));
  }

  @Override
  public void execute(Runnable task) {
    pools.notifiers().execute(() -> run(task));
  }

  @Override
  public boolean isCrowded() {
    return pools.notifiers().isCrowded();
  }

  @Override
  public boolean includesCurrentThread() {
    return pools.notifiers().includesCurrentThread();
  }

  @Override
  public @Nullable Thread lastBlockerOf(Thread thread) {
    return pools.notifiers().lastBlockerOf(thread);
  }

  private void run(Runnable task) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      task.run();
    } finally {
      Thread.currentThread().setContextClassLoader(null);
    }
  }
}
