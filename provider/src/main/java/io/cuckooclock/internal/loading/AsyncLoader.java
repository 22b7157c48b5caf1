package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.CopyPolicy;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.store.Store;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads for callers that must not wait. Such a load holds no claim while it runs, and its result is
 * stored by the thread that completes it. Only then are the callers' futures completed.
 */
public final class AsyncLoader<K, V> {
  /** Starts a load. Its failure reaches the callers as it is. */
  public interface Source<K, V> extends Function<K, CompletionStage<? extends @Nullable V>> {}

  private final Store<K, V> store;
  private final Reader<K, V> reader;
  private final CopyPolicy<K, V> copyPolicy;
  private final Loads<K, V> loads;
  private final RefreshPacer<K, V> pacer;
  private final Results<K, V> results;

  AsyncLoader(
      Store<K, V> store, Loads<K, V> loads, RefreshPacer<K, V> pacer, Results<K, V> results) {
    this.store = store;
    this.reader = store.reader();
    this.copyPolicy = store.copyPolicy();
    this.loads = loads;
    this.pacer = pacer;
    this.results = results;
  }

  /** Returns a future of the caller's own. It gives null also for the caller's own key. */
  public CompletableFuture<V> get(K key, Source<K, V> source, Keeper<K, V> keeper) {
    V fresh = reader.getIfFresh(key);
    if (fresh != null) {
      return CompletableFuture.completedFuture(copyPolicy.copyOut(fresh));
    }
    V old = reader.getIfDue(key);
    if (old != null) {
      V copy = copyPolicy.copyOut(old);
      refresh(key, source, keeper);
      return CompletableFuture.completedFuture(copy);
    }
    store.counters().countUntimedRead(false);
    var answer = new CompletableFuture<V>();
    if (loads.isOwnKey(key)) {
      answer.complete(null);
    } else {
      copyPolicy.checkKey(key);
      load(key, source, keeper, answer);
    }
    return answer;
  }

  /** What a stage failed with, without the wrapper that it gains on its way down a chain. */
  public static Throwable causeOf(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  private void load(K key, Source<K, V> source, Keeper<K, V> keeper, CompletableFuture<V> answer) {
    Load<K, V> load = loads.create(copyPolicy.copyKey(key));
    var joined = loads.beginOrJoin(load);
    if (joined != null) {
      var unused =
          joined
              .outcome()
              .thenAccept(outcome -> share(outcome, load.key(), source, keeper, answer));
      return;
    }
    V present = reader.peekKey(key); // a load may have ended since the miss
    if (present == null) {
      start(load, key, source, keeper, answer);
    } else {
      loads.cancel(load);
      answer.complete(copyPolicy.copyOut(present));
    }
  }

  private void share(
      Load.Outcome<V> outcome,
      K key,
      Source<K, V> source,
      Keeper<K, V> keeper,
      CompletableFuture<V> answer) {
    try {
      if (outcome.isCancelled()) {
        load(copyPolicy.copyKey(key), source, keeper, answer);
      } else if (outcome.failure() != null) {
        answer.completeExceptionally(outcome.failure());
      } else {
        answer.complete(outcome.value() == null ? null : copyPolicy.copy(outcome.value()));
      }
    } catch (Throwable failure) {
      answer.completeExceptionally(failure);
    }
  }

  private void refresh(K key, Source<K, V> source, Keeper<K, V> keeper) {
    RefreshPacer.Turn<K> turn = pacer.tryTake(key, RefreshPacer.HANG_NANOS);
    Load<K, V> load = turn == null ? null : loads.beginRefresh(turn);
    if (load != null) {
      var unheard = new CompletableFuture<V>();
      var unused = unheard.whenComplete((value, failure) -> pacer.logIfAListeners(failure));
      start(load, key, source, keeper, unheard);
    }
  }

  private void start(
      Load<K, V> load,
      K key,
      Source<K, V> source,
      Keeper<K, V> keeper,
      CompletableFuture<V> answer) {
    try {
      var unused =
          load.run(source, key)
              .whenComplete((result, failure) -> end(load, result, failure, keeper, answer));
    } catch (Throwable failure) {
      end(load, null, failure, keeper, answer);
    }
  }

  private void end(
      Load<K, V> load,
      @Nullable V result,
      @Nullable Throwable failure,
      Keeper<K, V> keeper,
      CompletableFuture<V> answer) {
    if (failure != null) {
      loads.fail(load, causeOf(failure));
      answer.completeExceptionally(causeOf(failure));
      return;
    }
    results.storeWithoutWaiting(
        load,
        result,
        keeper,
        notStored -> {
          if (notStored == null) {
            answer.complete(result);
          } else {
            answer.completeExceptionally(notStored);
          }
        });
  }
}
