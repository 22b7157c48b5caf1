package io.cuckooclock.internal.manager;

import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/** One provider's open managers, by URI and class loader. None is closed under the lock. */
public final class Managers {
  private final CachingProvider provider;
  private final SharedResources resources;
  private final ReentrantLock opening = new ReentrantLock();
  private final List<Manager> open = new CopyOnWriteArrayList<>();

  public Managers(CachingProvider provider) {
    this.provider = provider;
    this.resources = SharedResources.STANDARD;
  }

  /** Managers for tests, which share nothing with any others. */
  public Managers(CachingProvider provider, Environment environment) {
    this.provider = provider;
    this.resources = new SharedResources(environment);
  }

  /** Returns the manager, which is created with these properties unless it is open already. */
  public CacheManager open(URI uri, ClassLoader loader, Properties properties) {
    Manager manager = find(uri, loader);
    if (manager != null) {
      return manager;
    }
    opening.lock();
    try {
      manager = find(uri, loader);
      if (manager == null) {
        manager = new Manager(provider, uri, loader, properties, resources, open::remove);
        manager.start();
        open.add(manager);
      }
      return manager;
    } finally {
      opening.unlock();
    }
  }

  /** Closes the managers that match; null matches all. */
  public void close(@Nullable URI uri, @Nullable ClassLoader loader) {
    for (Manager manager : open) {
      if (matches(manager, uri, loader)) {
        manager.close();
      }
    }
  }

  private @Nullable Manager find(URI uri, ClassLoader loader) {
    for (Manager manager : open) {
      if (matches(manager, uri, loader) && !manager.isClosed()) {
        return manager;
      }
    }
    return null;
  }

  private static boolean matches(Manager manager, @Nullable URI uri, @Nullable ClassLoader loader) {
    return (loader == null || loader == manager.getClassLoader())
        && (uri == null || uri.equals(manager.getURI()));
  }
}
