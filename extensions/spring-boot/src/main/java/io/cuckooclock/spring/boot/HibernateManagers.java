package io.cuckooclock.spring.boot;

import static io.cuckooclock.internal.spring.Settings.quote;
import static io.cuckooclock.spring.boot.StarterLog.LOG;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.internal.spring.PersistenceUnits;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import io.cuckooclock.spring.boot.internal.HibernateSettingsHook.Chooser;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/**
 * Chooses the manager of each persistence unit, by its settings. That is the context's unless they
 * name another that exists. A manager of ours is handed over as a view: see {@link
 * PersistenceUnits}.
 */
final class HibernateManagers implements Chooser, AutoCloseable {
  static final String PROVIDER = "hibernate.javax.cache.provider";

  private static final String MANAGER = "hibernate.javax.cache.cache_manager";
  private static final String FILE = "hibernate.javax.cache.uri";
  private static final String STRATEGY = "hibernate.javax.cache.missing_cache_strategy";
  private static final String FACTORY = "hibernate.cache.region.factory_class";
  private static final String OURS = CuckooClockCachingProvider.class.getName();

  private final CuckooClockManager contextManager;
  private final ApplicationContext context;
  private final Map<CuckooClockManager, PersistenceUnits> units = new ConcurrentHashMap<>();

  /** The managers opened here for a file, which Hibernate would otherwise close. */
  private final Set<CacheManager> opened = ConcurrentHashMap.newKeySet();

  HibernateManagers(
      CuckooClockManager contextManager, ApplicationContext context, SpringCaches caches) {
    this.contextManager = contextManager;
    this.context = context;
    units.put(
        contextManager,
        new PersistenceUnits(
            contextManager, region -> caches.beforeRegion(contextManager, region)));
  }

  @Override
  public void choose(Map<String, Object> settings, Function<String, @Nullable URL> locator) {
    if (text(settings, "hibernate.cache.use_second_level_cache").equalsIgnoreCase("false")
        && !text(settings, "hibernate.cache.use_query_cache").equalsIgnoreCase("true")) {
      return;
    }
    checkRegionFactory(settings);
    CuckooClockManager manager = managerFor(settings, locator);
    if (manager != null) {
      PersistenceUnits all =
          units.computeIfAbsent(manager, other -> new PersistenceUnits(other, region -> {}));
      settings.put(MANAGER, all.newView());
      // Hibernate would warn of each region that it creates, but ours need no declaration.
      settings.putIfAbsent(STRATEGY, "create");
    }
  }

  @Override
  public void close() {
    opened.forEach(CacheManager::close);
  }

  /** Any other factory gets a manager all the same, as it may extend JCache's. */
  private void checkRegionFactory(Map<String, Object> settings) {
    if (!(settings.get(FACTORY) instanceof String name) || name.isBlank()) {
      return;
    }
    String factory = name.strip();
    if (factory.contains(".") && !isPresent(factory) && !factory.contains("${")) {
      settings.put(FACTORY, "jcache");
      OtherProviders.warnOfTakeover(FACTORY, factory, "Set it to jcache.");
    } else if (!factory.matches("(?i).*jcache.*") && !extendsJCacheFactory(factory)) {
      warnOfVoidSettings(FACTORY, factory, "Set it to jcache.");
    }
  }

  private boolean extendsJCacheFactory(String factory) {
    ClassLoader loader = context.getClassLoader();
    return isPresent(factory)
        && ClassUtils.resolveClassName(
                "org.hibernate.cache.jcache.internal.JCacheRegionFactory", loader)
            .isAssignableFrom(ClassUtils.resolveClassName(factory, loader));
  }

  /** Null where Hibernate is to find its manager itself. */
  private @Nullable CuckooClockManager managerFor(
      Map<String, Object> settings, Function<String, @Nullable URL> locator) {
    Object given = settings.get(MANAGER);
    if (given != null) {
      if (!contextManager.equals(given)) {
        warnOfVoidSettings(MANAGER, given.toString(), "Remove the setting.");
      }
      return given instanceof CuckooClockManager ours ? ours : null;
    }
    String provider = text(settings, PROVIDER);
    if (OtherProviders.isAnother(provider)) {
      if (isPresent(provider) || provider.contains("${")) {
        warnOfVoidSettings(PROVIDER, provider, "Remove the setting.");
        return null;
      }
      OtherProviders.warnOfTakeover(PROVIDER, provider, "Remove the setting.");
      settings.put(PROVIDER, OURS);
    }
    String file = text(settings, FILE);
    return file.isEmpty() ? contextManager : managerOf(file, locator.apply(file));
  }

  private @Nullable CuckooClockManager managerOf(String file, @Nullable URL location) {
    if (location == null) {
      return null; // Hibernate reports it
    }
    URI uri;
    try {
      uri = location.toURI();
    } catch (URISyntaxException e) {
      throw new CacheException(FILE + " is " + quote(file) + ", which has no URI", e);
    }
    if (contextManager.getURI().toString().startsWith(uri + "#")) {
      return contextManager;
    }
    warnOfVoidSettings(
        FILE,
        file,
        "To give them the context's manager, name that file in spring.cache.jcache.config.");
    CacheManager own = Caching.getCachingProvider(OURS).getCacheManager(uri, null);
    opened.add(own);
    return own.unwrap(CuckooClockManager.class);
  }

  private static void warnOfVoidSettings(String key, String value, String advice) {
    LOG.warn(
        "%s is %s, so the cuckooclock.* properties, meters and endpoint of this application do not reach Hibernate's regions. %s"
            .formatted(key, quote(value), advice));
  }

  private boolean isPresent(String className) {
    return ClassUtils.isPresent(className, context.getClassLoader());
  }

  private static String text(Map<String, Object> settings, String key) {
    return Objects.toString(settings.get(key), "").strip();
  }
}
