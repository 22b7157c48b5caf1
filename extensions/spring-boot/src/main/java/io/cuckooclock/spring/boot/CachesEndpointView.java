package io.cuckooclock.spring.boot;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.internal.spring.Actuator;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.SimpleAutowireCandidateResolver;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.cache.jcache.JCacheCacheManager;

/**
 * Our manager as Boot's {@code caches} endpoint sees it: with the caches that are open now, whoever
 * made them. Spring's own {@code clear} is the standard's {@code removeAll}, which would have a
 * cache's writer delete the data behind it.
 */
record CachesEndpointView(CuckooClockManager manager) implements CacheManager {
  /** Spring's managers by name, with a view for each of ours, or one more if none is on it. */
  static Map<String, CacheManager> ofAll(
      ConfigurableListableBeanFactory beans, CuckooClockManager manager) {
    var view = new CachesEndpointView(manager);
    Map<String, CacheManager> all =
        new LinkedHashMap<>(
            SimpleAutowireCandidateResolver.resolveAutowireCandidates(beans, CacheManager.class));
    all.replaceAll(
        (name, spring) ->
            spring instanceof JCacheCacheManager bridge && manager.equals(bridge.getCacheManager())
                ? view
                : spring);
    if (all.values().stream().noneMatch(CachesEndpointView.class::isInstance)) {
      all.put(CuckooClockAutoConfiguration.MANAGER, view); // Hibernate's regions are still here
    }
    return all;
  }

  @Override
  public Collection<String> getCacheNames() {
    Collection<String> names = new TreeSet<>();
    manager.getCacheNames().forEach(names::add);
    return names;
  }

  @Override
  public @Nullable Cache getCache(String name) {
    javax.cache.Cache<Object, Object> cache = manager.getCache(name);
    if (cache == null) {
      return null;
    }
    return new JCacheCache(cache) {
      @Override
      public void clear() {
        new Actuator(manager).clear(name);
      }
    };
  }
}
