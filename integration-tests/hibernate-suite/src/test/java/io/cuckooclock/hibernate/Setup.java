package io.cuckooclock.hibernate;

import io.cuckooclock.Admission;
import io.cuckooclock.hibernate.model.Loan;
import io.cuckooclock.hibernate.model.Member;
import io.cuckooclock.internal.manager.Environment;
import io.cuckooclock.internal.manager.Managers;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.hibernate.SessionFactory;
import org.hibernate.boot.CacheRegionDefinition;
import org.hibernate.boot.CacheRegionDefinition.CacheRegionType;
import org.hibernate.boot.MetadataBuilder;
import org.hibernate.boot.MetadataSources;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.cache.spi.access.AccessType;

/** Describes an application: read-write regions and a 1 MB budget, unless told otherwise. */
final class Setup {
  private final List<Class<?>> entities = new ArrayList<>();
  private final Properties cacheSettings = new Properties();
  private final Map<String, Object> hibernateSettings = new HashMap<>();
  private final AtomicLong nanoTime = new AtomicLong();
  private AccessType strategy = AccessType.READ_WRITE;
  private boolean frameworkRules = true;

  private Setup() {
    cuckooClock("budget", "1MB");
    cuckooClock("cache.*.reserve", "0"); // or no traffic could evict a quiet region's few rows

    hibernate("cache.region.factory_class", "jcache");
    hibernate("cache.use_query_cache", true);
    hibernate("generate_statistics", true);
    hibernate("hbm2ddl.auto", "create-only");
    // H2's own cache of results would blur whose answer is stale, and whose bytes are held.
    hibernate("connection.url", "jdbc:h2:mem:" + UUID.randomUUID() + ";OPTIMIZE_REUSE_RESULTS=0");
  }

  static Setup of(Class<?>... entities) {
    var setup = new Setup();
    setup.entities.addAll(List.of(entities));
    if (setup.entities.contains(Member.class)) {
      setup.entities.add(Loan.class);
    }
    return setup;
  }

  Setup cuckooClock(String key, String value) {
    cacheSettings.setProperty("cuckooclock." + key, value);
    return this;
  }

  Setup hibernate(String key, Object value) {
    hibernateSettings.put("hibernate." + key, value);
    return this;
  }

  Setup admission(Admission admission) {
    return cuckooClock(
        "cache.*.admission", admission.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  Setup strategy(AccessType strategy) {
    this.strategy = strategy;
    return this;
  }

  /** Takes out what the provider knows of Hibernate, to prove that a test can fail. */
  Setup withoutRules() {
    frameworkRules = false;
    return this;
  }

  /** Starts on a manager of its own, whose clock moves only when the test says so. */
  Application start() {
    CacheManager manager =
        new Managers(Caching.getCachingProvider(), new Environment(nanoTime::get, frameworkRules))
            .open(
                URI.create("test:" + UUID.randomUUID()),
                getClass().getClassLoader(),
                cacheSettings);
    return hibernate("javax.cache.cache_manager", manager).startAsUsersDo();
  }

  /** Leaves it to Hibernate to find the provider, and to the provider to find its settings. */
  Application startAsUsersDo() {
    return new Application(buildSessionFactory(), nanoTime);
  }

  SessionFactory startWithoutACache() {
    return hibernate("cache.use_second_level_cache", false)
        .hibernate("cache.use_query_cache", false)
        .buildSessionFactory();
  }

  private SessionFactory buildSessionFactory() {
    var sources =
        new MetadataSources(
            new StandardServiceRegistryBuilder().applySettings(hibernateSettings).build());
    entities.forEach(sources::addAnnotatedClass);
    MetadataBuilder mapping = sources.getMetadataBuilder().applyAccessType(strategy);
    if (entities.contains(Member.class)) {
      // An annotation on a collection would have to name one strategy.
      for (String role : List.of(Member.RATINGS, Member.LOANS)) {
        mapping.applyCacheRegionDefinition(
            new CacheRegionDefinition(
                CacheRegionType.COLLECTION, role, strategy.getExternalName(), role, true));
      }
    }
    return mapping.build().buildSessionFactory();
  }
}
