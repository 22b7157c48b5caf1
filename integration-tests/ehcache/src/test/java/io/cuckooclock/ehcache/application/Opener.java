package io.cuckooclock.ehcache.application;

import io.cuckooclock.support.ChildJvm;
import java.net.URI;
import java.util.TreeSet;
import javax.cache.CacheException;
import javax.cache.Caching;

/** Answers a manager's URI with the names of its caches, or why it cannot be opened. */
public final class Opener {
  private Opener() {}

  public static void main(String[] arguments) throws Exception {
    ChildJvm.serve(
        uri -> {
          try (var manager = Caching.getCachingProvider().getCacheManager(URI.create(uri), null)) {
            var names = new TreeSet<String>();
            manager.getCacheNames().forEach(names::add);
            return names;
          } catch (CacheException e) {
            return e.getMessage();
          }
        });
  }
}
