package io.cuckooclock.internal.loading;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.store.Store;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.cache.integration.CacheLoaderException;
import org.jspecify.annotations.Nullable;

/** Makes what users' loaders throw the exception that the standard asks for. An error stays one. */
final class LoaderFailures {
  private LoaderFailures() {}

  static CacheLoaderException of(Store<?, ?> store, Throwable cause) {
    return cause instanceof CacheLoaderException failure
        ? failure
        : new CacheLoaderException("the loader of " + store + " failed: " + cause, cause);
  }

  static <T, R> Function<T, @Nullable R> wrapping(
      Store<?, ?> store, Function<? super T, ? extends @Nullable R> function) {
    return argument -> {
      try {
        return function.apply(argument);
      } catch (Exception e) {
        throw of(store, e);
      }
    };
  }

  static <K, V> AsyncLoader.Source<K, V> wrappingAsync(
      Store<?, ?> store, Function<? super K, ? extends CompletionStage<? extends V>> function) {
    return key -> {
      var wrapped = new CompletableFuture<V>();
      try {
        var unused =
            requireNonNull(function.apply(key), "it returned null instead of a stage")
                .whenComplete((result, failure) -> relay(store, result, failure, wrapped));
      } catch (Exception e) {
        relay(store, null, e, wrapped);
      }
      return wrapped;
    };
  }

  private static <V> void relay(
      Store<?, ?> store,
      @Nullable V result,
      @Nullable Throwable failure,
      CompletableFuture<V> wrapped) {
    if (failure == null) {
      wrapped.complete(result);
    } else {
      Throwable cause = AsyncLoader.causeOf(failure);
      wrapped.completeExceptionally(cause instanceof Error ? cause : of(store, cause));
    }
  }
}
