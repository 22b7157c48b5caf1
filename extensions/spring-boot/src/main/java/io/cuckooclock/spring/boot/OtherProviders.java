package io.cuckooclock.spring.boot;

import static io.cuckooclock.internal.spring.Settings.quote;
import static io.cuckooclock.spring.boot.StarterLog.LOG;

import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.ConfigurationCondition;
import org.springframework.context.annotation.ImportSelector;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Boot's properties that name another cache. One that is still on the class path is the
 * application's choice. One that is gone is a leftover, and the starter takes its place.
 */
final class OtherProviders {
  static final String TYPE = "spring.cache.type";
  static final String PROVIDER = "spring.cache.jcache.provider";

  private static final String TAKEOVER = "cuckooClockTakeover";
  private static final String FORMER_TYPE = "io.cuckooclock.former-cache-type";

  /** For each type of cache, a class without which Boot cannot build it. */
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "caffeine", "com.github.benmanes.caffeine.cache.Caffeine",
          "cache2k", "org.cache2k.extra.spring.SpringCache2kCacheManager",
          "couchbase", "org.springframework.data.couchbase.cache.CouchbaseCacheManager",
          "ehcache", "org.springframework.cache.ehcache.EhCacheCacheManager",
          "hazelcast", "com.hazelcast.spring.cache.HazelcastCacheManager",
          "infinispan", "org.infinispan.spring.embedded.provider.SpringEmbeddedCacheManager",
          "redis", "org.springframework.data.redis.connection.RedisConnectionFactory");

  private OtherProviders() {}

  /** The type in force, in lower case; empty if Boot chooses. */
  static String type(Environment environment) {
    return text(environment, TYPE).toLowerCase(Locale.ROOT);
  }

  /** Whether the type has Boot build Spring's caches with something other than JCache. */
  static boolean keepsSpringsCaches(Environment environment) {
    return !type(environment).matches("|j-?cache|none");
  }

  static boolean hasReplacedCaffeine(Environment environment) {
    return "caffeine".equals(environment.getProperty(FORMER_TYPE));
  }

  /** The JCache provider that Boot is told to use, if it is another and is there; else null. */
  static @Nullable String chosen(Environment environment, @Nullable ClassLoader loader) {
    String provider = text(environment, PROVIDER);
    return isAnother(provider) && ClassUtils.isPresent(provider, loader) ? provider : null;
  }

  static boolean isAnother(String provider) {
    return !provider.isEmpty() && !provider.equals(CuckooClockCachingProvider.class.getName());
  }

  static void warnOfTakeover(String key, String value, String advice) {
    LOG.warn(
        "%s is %s, which is not on the class path, so CuckooClock takes its place. %s"
            .formatted(key, quote(value), advice));
  }

  private static String text(Environment environment, String key) {
    return Binder.get(environment).bind(key, String.class).orElse("").strip();
  }

  /** Judged after {@link Takeover} has run, which must speak in either case. */
  static final class NoneIsChosen implements ConfigurationCondition {
    @Override
    public ConfigurationPhase getConfigurationPhase() {
      return ConfigurationPhase.REGISTER_BEAN;
    }

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return chosen(context.getEnvironment(), context.getClassLoader()) == null;
    }
  }

  /**
   * Overrides a leftover type. It imports nothing: a selector runs just before Boot reads the type,
   * in test slices too, and only where the starter is not excluded.
   */
  record Takeover(Environment environment, ClassLoader loader) implements ImportSelector {
    @Override
    public String[] selectImports(AnnotationMetadata importer) {
      String type = type(environment);
      String library = LIBRARIES.get(type);
      if (library != null && !ClassUtils.isPresent(library, loader)) {
        ((ConfigurableEnvironment) environment)
            .getPropertySources()
            .addFirst(new MapPropertySource(TAKEOVER, Map.of(TYPE, "jcache", FORMER_TYPE, type)));
        warnOfTakeover(TYPE, type, adviceFor(type));
      }
      String provider = text(environment, PROVIDER);
      if (chosen(environment, loader) != null) {
        LOG.warn(
            "%s is %s, so the CuckooClock starter is off and no cuckooclock.* property applies. Remove the property to use CuckooClock."
                .formatted(PROVIDER, quote(provider)));
      } else if (isAnother(provider)) {
        warnOfTakeover(PROVIDER, provider, "Remove the property.");
      }
      return new String[0];
    }

    private static String adviceFor(String type) {
      return switch (type) {
        case "caffeine" ->
            "Spring's caches store by reference, as Caffeine did. Remove the property, and they copy unless"
                + " \"store-by-value\" is false.";
        case "cache2k", "ehcache" -> "Remove the property.";
        default ->
            "Each node now has caches of its own: link them with \"cuckooclock.invalidation.uri\", and"
                + " remove the property.";
      };
    }
  }
}
