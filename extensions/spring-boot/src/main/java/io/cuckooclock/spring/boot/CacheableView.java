package io.cuckooclock.spring.boot;

import io.cuckooclock.internal.spring.MethodCache;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Carries a plain {@code @Cacheable}'s miss from its read to its put, on whatever thread that
 * comes.
 *
 * <p>An operation with several caches puts its result in all, though Spring may not read them all.
 * So a miss in one begins the loads of those that follow. If it is a refresh, they miss too, or the
 * method would not run.
 */
final class CacheableView extends CacheView {
  private @Nullable CacheableView next;
  private boolean mustMiss;

  /** Published to the putting thread by the future or the publisher that carries the result. */
  private MethodCache.@Nullable Miss miss;

  CacheableView(StarterCache cache, @Nullable CacheableView previous) {
    super(cache);
    if (previous != null) {
      previous.next = this;
    }
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    return read(key, true);
  }

  @Override
  public @Nullable CompletableFuture<?> retrieve(Object key) {
    return StarterCache.completed(read(key, false));
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    if (miss != null && miss.isOf(key)) {
      miss.fill(cache.toStoreValue(value));
    } else {
      cache.put(key, value);
    }
  }

  private @Nullable ValueWrapper read(Object key, boolean mayWait) {
    if (mustMiss) {
      return null;
    }
    Object found = cache.results.getOrMiss(key, mayWait);
    if (!(found instanceof MethodCache.Miss missed)) {
      return cache.toValueWrapper(found);
    }
    miss = missed;
    for (CacheableView later = next; later != null; later = later.next) {
      later.miss = later.cache.results.missAnyway(key, mayWait);
      later.mustMiss = missed.isRefresh();
    }
    return null;
  }
}
