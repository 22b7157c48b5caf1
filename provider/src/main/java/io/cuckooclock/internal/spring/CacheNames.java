package io.cuckooclock.internal.spring;

import javax.cache.CacheManager;

/** Looks a cache up by its name alone. */
public final class CacheNames {
  private CacheNames() {}

  /** Does not ask {@code getCache}, which may create the cache with the default configuration. */
  public static boolean exists(CacheManager manager, String name) {
    for (String existing : manager.getCacheNames()) {
      if (existing.equals(name)) {
        return true;
      }
    }
    return false;
  }
}
