package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.Store;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Refreshes with the cache's loader, on loader threads. It is told of each key that a read has
 * found due, and neither waits nor throws.
 *
 * <p>A refresh becomes a load only when it leaves the queue, so a caller that misses never waits
 * behind other keys.
 */
final class BackgroundRefresher<K, V> implements Consumer<K> {
  private static final int MOST_THREADS = 64;

  /** Running or queued. Past this a refresh is skipped, and a later read asks for it again. */
  private static final int MOST_PENDING = 1024;

  private final Store<K, V> store;
  private final Loads<K, V> loads;
  private final RefreshPacer<K, V> pacer;
  private final Loader<K, V> loader;
  private final Function<K, @Nullable V> source;
  private final Executor background;
  private final AtomicInteger pending = new AtomicInteger();

  BackgroundRefresher(
      Store<K, V> store,
      Loads<K, V> loads,
      RefreshPacer<K, V> pacer,
      Loader<K, V> loader,
      Function<K, @Nullable V> source,
      Executor threads) {
    this.store = store;
    this.loads = loads;
    this.pacer = pacer;
    this.loader = loader;
    this.source = source;
    this.background = new LimitedExecutor(threads, MOST_THREADS);
  }

  @Override
  public void accept(K key) {
    RefreshPacer.Turn<K> turn =
        pending.get() < MOST_PENDING ? pacer.tryTake(key, RefreshPacer.HANG_NANOS) : null;
    if (turn == null) {
      return;
    }
    pending.incrementAndGet();
    try {
      background.execute(() -> refresh(turn));
    } catch (RejectedExecutionException | OutOfMemoryError noThread) {
      pending.decrementAndGet();
      pacer.fail(turn, noThread);
    }
  }

  private void refresh(RefreshPacer.Turn<K> turn) {
    try {
      K key = store.copyPolicy().copyKey(turn.id.key); // the loader may change the one that it gets
      Load<K, V> load = loads.beginRefresh(turn);
      if (load != null) {
        loader.rerun(load, key, source, Keeper.asLoaded());
      }
    } catch (RuntimeException | Error failure) {
      pacer.logIfAListeners(failure);
    } finally {
      pending.decrementAndGet();
    }
  }
}
