package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.Interceptor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One computation of one key's value. Its <em>owner</em> is whoever must end it: the caller that
 * began it, or the thread that its result arrives on. Other callers <em>join</em> it, and get its
 * outcome.
 */
final class Load<K, V> {
  /**
   * @param value nobody's own, so each who joined copies it; null if the source has none
   */
  record Outcome<V>(@Nullable V value, @Nullable Throwable failure, boolean isCancelled) {
    static <V> Outcome<V> of(@Nullable V value) {
      return new Outcome<>(value, null, false);
    }

    static <V> Outcome<V> failed(Throwable failure) {
      return new Outcome<>(null, failure, false);
    }

    /** The load never ran, so those who joined it ask again. */
    static <V> Outcome<V> cancelled() {
      return new Outcome<>(null, null, true);
    }
  }

  /** What a caller that has joined a load holds of it. */
  record Joined<K, V>(Load<K, V> load, CompletableFuture<Outcome<V>> outcome) {}

  private static final Object ENDED = new Object();

  final LoadKey<K> id;
  final long startTime;

  /** For {@link Interceptor#outdates}. */
  final long stamp;

  /** The stored value that the result may replace. Any other has come later, and stays. */
  @Nullable V replaces;

  /** The permission of a refresh; null for a load after a miss. */
  RefreshPacer.@Nullable Turn<K> turn;

  /** Stands in for registration, where the owner may never come back; else null. */
  Watches.@Nullable Watch watch;

  /** The thread inside the load's function, which must not wait for the load. */
  @Nullable Thread runner;

  /** Set while the owner commits, so that the change is known as its own. Guarded by the claim. */
  boolean committing;

  /** Set while a bulk load waits for the claims of all its keys. */
  volatile boolean waitsForOtherKeys;

  /** Null while nobody has joined, then their future, and at last {@link #ENDED}. */
  private final AtomicReference<@Nullable Object> joiners = new AtomicReference<>();

  Load(LoadKey<K> id, long startTime, long stamp) {
    this.id = id;
    this.startTime = startTime;
    this.stamp = stamp;
  }

  K key() {
    return id.key;
  }

  /** Runs the load's function, which is given the caller's key. */
  <T extends @Nullable Object> T run(Function<? super K, ? extends T> function, K key) {
    runner = Thread.currentThread();
    try {
      return function.apply(key);
    } finally {
      runner = null;
    }
  }

  /** Null if the load has ended. */
  @Nullable Joined<K, V> join() {
    if (joiners.get() == null) {
      joiners.compareAndSet(null, new CompletableFuture<Outcome<V>>());
    }
    CompletableFuture<Outcome<V>> outcome = asFuture(joiners.get());
    return outcome == null ? null : new Joined<>(this, outcome);
  }

  /** For the owner. */
  boolean hasEnded() {
    return joiners.get() == ENDED;
  }

  /** Lets nobody else join, and returns the future of those who have; null if there are none. */
  @Nullable CompletableFuture<Outcome<V>> end() {
    return asFuture(joiners.getAndSet(ENDED));
  }

  @SuppressWarnings("unchecked") // Only join stores a future.
  private @Nullable CompletableFuture<Outcome<V>> asFuture(@Nullable Object state) {
    return state == ENDED ? null : (CompletableFuture<Outcome<V>>) state;
  }
}
