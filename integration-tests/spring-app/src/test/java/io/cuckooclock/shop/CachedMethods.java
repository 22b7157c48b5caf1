package io.cuckooclock.shop;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import javax.cache.annotation.CacheKey;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResult;
import javax.cache.annotation.CacheValue;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;

/** One method for each annotation. The caller supplies the body, and so sees when it runs. */
public class CachedMethods {
  static final String CACHE = "results";

  private int pairCalls;

  @Cacheable(cacheNames = CACHE, key = "#key")
  public <T> T get(Object key, Supplier<T> body) {
    return body.get();
  }

  @Cacheable(cacheNames = CACHE, key = "#key")
  public <T> Optional<T> find(Object key, Supplier<T> body) {
    return Optional.ofNullable(body.get());
  }

  @Cacheable(CACHE)
  public int pair(Object first, Object second) {
    return ++pairCalls;
  }

  @Cacheable(cacheNames = CACHE, key = "#key", sync = true)
  public <T> T once(Object key, Callable<T> body) throws Exception {
    return body.call();
  }

  @Cacheable(cacheNames = "reluctant", key = "#n", sync = true)
  public long fibonacci(long n, LongUnaryOperator recurse) {
    return n < 2 ? n : recurse.applyAsLong(n - 1) + recurse.applyAsLong(n - 2);
  }

  @CachePut(cacheNames = CACHE, key = "#key")
  public <T> T put(Object key, T value) {
    return value;
  }

  @CacheEvict(CACHE)
  public void evict(Object key) {}

  @CacheEvict(cacheNames = CACHE, allEntries = true)
  public void evictAll() {}

  @CacheResult(cacheName = CACHE)
  public <T> T standardGet(@CacheKey Object key, Supplier<T> body) {
    return body.get();
  }

  @javax.cache.annotation.CachePut(cacheName = CACHE)
  public void standardPut(Object key, @CacheValue Object value) {}

  @CacheRemove(cacheName = CACHE)
  public void standardRemove(Object key) {}

  @CacheRemoveAll(cacheName = CACHE)
  public void standardRemoveAll() {}
}
