package io.cuckooclock.spring.boot;

import static io.cuckooclock.internal.spring.Settings.quote;
import static io.cuckooclock.spring.boot.CaffeineSpec.PROPERTY;
import static io.cuckooclock.spring.boot.StarterLog.LOG;

import io.cuckooclock.internal.spring.CacheNames;
import io.cuckooclock.internal.spring.Settings;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.EternalExpiryPolicy;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Creates the caches that Spring asks for, with what is left of Caffeine's configuration under
 * their settings.
 *
 * <p>A cache's settings are fixed as it is created, and Caffeine's must not reach Hibernate's
 * regions. Any name may be a region's, so while there is such a leftover, a declared cache can wait
 * to be created by whichever of the two asks for it first, or else at the end of the start.
 */
final class SpringCaches {
  private static final String LIST = "cuckooclock.caches";

  private final ApplicationContext context;
  private final String specText;
  private final boolean byReference;
  private final Set<String> declared = new LinkedHashSet<>();
  private final Set<String> withDefaults = ConcurrentHashMap.newKeySet();

  private @Nullable CaffeineSpec spec;
  private @Nullable UnaryOperator<Configuration<?, ?>> defaults;

  SpringCaches(ApplicationContext context, ConfigurableEnvironment environment) {
    this.context = context;
    this.specText = Binder.get(environment).bind(PROPERTY, String.class).orElse("");
    this.byReference = OtherProviders.hasReplacedCaffeine(environment);
    declared.addAll(EnvironmentSettings.springCacheNames(environment));
  }

  boolean hasSpec() {
    return !specText.isBlank();
  }

  boolean hasDefaults() {
    return hasSpec() || byReference;
  }

  /**
   * The manager would create the caches of its own list before they could get the defaults. A list
   * with a pattern is left for it to report.
   */
  void takeOverList(Properties settings) {
    String list = settings.getProperty(LIST, "");
    if (hasDefaults()
        && !OtherProviders.keepsSpringsCaches(context.getEnvironment())
        && !list.isBlank()
        && !list.contains("*")) {
      declared.addAll(Settings.names(list));
      settings.setProperty(LIST, "");
    }
  }

  /**
   * Whether it is too early to create the declared caches: one may prove to be Hibernate's region,
   * or Spring may keep its caches of these names in a manager that is not ours.
   */
  boolean mustWait() {
    return (hasDefaults()
            && context.getBeanNamesForType(HibernateHandover.class, false, false).length > 0)
        || (context.getBeanNamesForType(JCacheCacheManager.class, false, false).length == 0
            && context.getBeanNamesForType(
                        org.springframework.cache.CacheManager.class, false, false)
                    .length
                > 0);
  }

  Set<String> declared() {
    return declared;
  }

  void createDeclared(CacheManager manager) {
    declared.forEach(name -> createIfAbsent(manager, name));
  }

  void createIfAbsent(CacheManager manager, String name) {
    if (create(manager, name, hasDefaults()) && hasDefaults()) {
      withDefaults.add(name);
    }
  }

  /** Hibernate is about to ask for a region. */
  void beforeRegion(CacheManager manager, String name) {
    if (declared.contains(name)) {
      create(manager, name, false);
    }
    if (withDefaults.remove(name)) {
      LOG.warn(
          "Spring has made the cache %s with Caffeine's settings, and Hibernate now uses it as a region; rename one of them"
              .formatted(quote(name)));
    }
  }

  /** Spring is about to store its first result in the cache. */
  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  void beforeFirstStore(Cache<Object, Object> cache) {
    if (hasSpec()
        && !withDefaults.contains(cache.getName())
        && spec(cache.getCacheManager()).expires()
        && EternalExpiryPolicy.factoryOf()
            .equals(cache.getConfiguration(CompleteConfiguration.class).getExpiryPolicyFactory())) {
      LOG.warn(
          "%s does not reach the cache %s, as Hibernate, the code or a settings file has created it, so its entries never expire; give it an \"expire-after-write\" by name"
              .formatted(PROPERTY, quote(cache.getName())));
    }
  }

  void logSpec(CacheManager manager) {
    CaffeineSpec parsed = spec(manager);
    if (!parsed.taken().isEmpty()) {
      LOG.info(
          "%s: Spring's caches take %s, unless the code or a cuckooclock.* setting says otherwise"
              .formatted(PROPERTY, String.join(", ", parsed.taken())));
    }
    parsed.refused().forEach(why -> LOG.warn(PROPERTY + " cannot give " + why));
  }

  private synchronized CaffeineSpec spec(CacheManager manager) {
    if (spec == null) {
      spec = new CaffeineSpec(specText, Settings.hasBudget(manager));
    }
    return spec;
  }

  /** The application's template says whether to store by value, so no default does. */
  private synchronized Configuration<?, ?> layOverDefaults(
      CacheManager manager, Configuration<?, ?> code, boolean isTemplate) {
    if (defaults == null) {
      Map<String, Map<String, String>> byOrigin =
          Map.of(
              PROPERTY,
              spec(manager).settings(),
              OtherProviders.TYPE + "=caffeine",
              byReference && !isTemplate ? Map.of("store-by-value", "false") : Map.of());
      defaults = Settings.defaults(byOrigin);
    }
    return defaults.apply(code);
  }

  /**
   * As in Boot, a {@link Configuration} bean is the template for new caches.
   *
   * @return false if the cache exists
   */
  private boolean create(CacheManager manager, String name, boolean applyDefaults) {
    if (CacheNames.exists(manager, name)) {
      return false;
    }
    Configuration<?, ?> template = context.getBeanProvider(Configuration.class).getIfUnique();
    Configuration<?, ?> code = template == null ? new MutableConfiguration<>() : template;
    if (applyDefaults) {
      code = layOverDefaults(manager, code, template != null);
    }
    try {
      manager.createCache(name, code);
      return true;
    } catch (CacheException e) {
      if (!CacheNames.exists(manager, name)) {
        throw e;
      }
      return false;
    }
  }
}
