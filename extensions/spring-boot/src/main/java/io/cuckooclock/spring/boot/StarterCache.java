package io.cuckooclock.spring.boot;

import io.cuckooclock.internal.spring.MethodCache;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheOperationInvoker.ThrowableWrapper;
import org.springframework.cache.jcache.JCacheCache;

/**
 * Spring's JCache adapter, with what that lacks: futures and publishers, refresh, and calls that do
 * not fail when a key or a result cannot be copied.
 */
final class StarterCache extends JCacheCache {
  final MethodCache results;

  private final AtomicReference<@Nullable Consumer<Cache<Object, Object>>> beforeFirstStore;

  StarterCache(JCacheCache plain, Consumer<Cache<Object, Object>> beforeFirstStore) {
    super(plain.getNativeCache(), plain.isAllowNullValues());
    this.beforeFirstStore = new AtomicReference<>(beforeFirstStore);
    this.results = new MethodCache(plain.getNativeCache());
  }

  @Override
  protected @Nullable Object lookup(Object key) {
    return results.get(key);
  }

  @Override
  @SuppressWarnings("unchecked") // Spring's caches are untyped.
  public <T> @Nullable T get(Object key, Callable<T> method) {
    return (T) fromStoreValue(results.get(key, () -> call(key, method)));
  }

  @Override
  public @Nullable CompletableFuture<?> retrieve(Object key) {
    return completed(toValueWrapper(results.getIfPresent(key)));
  }

  @Override
  @SuppressWarnings("unchecked") // Spring's caches are untyped.
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> method) {
    var answer = new CompletableFuture<T>();
    var unused =
        results
            .getAsync(key, () -> start(method))
            .whenComplete(
                (stored, failure) -> {
                  if (failure == null) {
                    answer.complete((T) fromStoreValue(stored));
                  } else {
                    answer.completeExceptionally(methodsOwn(failure));
                  }
                });
    return answer;
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    results.put(key, toStoreValue(value));
  }

  @Override
  protected Object toStoreValue(@Nullable Object value) {
    var first = beforeFirstStore.get();
    if (first != null && beforeFirstStore.compareAndSet(first, null)) {
      first.accept(getNativeCache());
    }
    return super.toStoreValue(value);
  }

  @Override
  protected @Nullable ValueWrapper toValueWrapper(@Nullable Object stored) {
    return super.toValueWrapper(stored);
  }

  /** A miss is no future at all, so that Spring runs the method at once, on the caller's thread. */
  static @Nullable CompletableFuture<?> completed(@Nullable ValueWrapper hit) {
    return hit == null ? null : CompletableFuture.completedFuture(hit);
  }

  private Object call(Object key, Callable<?> method) {
    try {
      return toStoreValue(method.call());
    } catch (Exception e) {
      throw new ValueRetrievalException(key, method, e);
    }
  }

  private <T> CompletableFuture<Object> start(Supplier<CompletableFuture<T>> method) {
    try {
      return method.get().thenApply(this::toStoreValue);
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(methodsOwn(e));
    }
  }

  /** Spring unwraps only what is thrown to it, and not what a future fails with. */
  private static Throwable methodsOwn(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    return cause instanceof ThrowableWrapper wrapper ? wrapper.getOriginal() : cause;
  }
}
