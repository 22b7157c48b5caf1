package io.cuckooclock.spring.boot;

import org.jspecify.annotations.Nullable;

/**
 * Serves {@code @CachePut} and {@code @CacheEvict}, whose writes are changes whatever came before.
 */
final class ChangeView extends CacheView {
  /** False for a method that returns a future or a publisher, which may end on an event loop. */
  private final boolean mayWait;

  ChangeView(StarterCache cache, boolean mayWait) {
    super(cache);
    this.mayWait = mayWait;
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    cache.results.change(key, cache.toStoreValue(value), mayWait);
  }

  @Override
  public boolean evictIfPresent(Object key) {
    return mayWait ? cache.evictIfPresent(key) : cache.results.removeWithoutWaiting(key);
  }
}
