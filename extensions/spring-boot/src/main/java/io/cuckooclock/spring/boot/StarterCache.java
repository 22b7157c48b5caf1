package io.cuckooclock.spring.boot;

import io.cuckooclock.internal.spring.MethodCache;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.jcache.JCacheCache;

/** Spring's JCache adapter, but a key or a result that cannot be copied fails no call. */
final class StarterCache extends JCacheCache {
  private final MethodCache results;

  StarterCache(JCacheCache plain) {
    super(plain.getNativeCache(), plain.isAllowNullValues());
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
  public void put(Object key, @Nullable Object value) {
    results.put(key, toStoreValue(value));
  }

  private Object call(Object key, Callable<?> method) {
    try {
      return toStoreValue(method.call());
    } catch (Exception e) {
      throw new ValueRetrievalException(key, method, e);
    }
  }
}
