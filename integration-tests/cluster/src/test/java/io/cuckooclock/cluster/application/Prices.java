package io.cuckooclock.cluster.application;

import java.util.function.Supplier;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;

/** Spring's annotations, on a key that is a number and on a {@code SimpleKey} with an enum. */
public class Prices {
  static final String CACHE = "prices";

  private static final String PAIR =
      "new org.springframework.cache.interceptor.SimpleKey(#id, #format)";

  @Cacheable(cacheNames = CACHE, key = "#id")
  public String byId(long id, Supplier<String> database) {
    return database.get();
  }

  @Cacheable(cacheNames = CACHE, key = PAIR, sync = true)
  public String byFormat(long id, Book.Format format, Supplier<String> database) {
    return database.get();
  }

  @CachePut(cacheNames = CACHE, key = "#id")
  public String put(long id, String price) {
    return price;
  }

  @CacheEvict(CACHE)
  public void evict(long id, Book.Format format) {}

  @CacheEvict(cacheNames = CACHE, allEntries = true)
  public void evictAll() {}
}
