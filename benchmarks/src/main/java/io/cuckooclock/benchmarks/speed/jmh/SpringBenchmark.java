package io.cuckooclock.benchmarks.speed.jmh;

import io.cuckooclock.benchmarks.providers.Provider;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.configuration.MutableConfiguration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** A {@code @Cacheable} call that hits, on a cache created as Spring Boot creates it. */
@State(Scope.Benchmark)
public class SpringBenchmark {
  private static final String CACHE = "books";
  private static final int BOOKS = 1_000;

  @Param public Provider provider;

  private AnnotationConfigApplicationContext context;
  private Catalogue catalogue;

  @Setup
  public void start() {
    provider.manager().createCache(CACHE, new MutableConfiguration<>());
    context = new AnnotationConfigApplicationContext();
    context.registerBean(
        JCacheCacheManager.class, () -> new JCacheCacheManager(provider.manager()));
    context.register(Catalogue.class);
    context.refresh();
    catalogue = context.getBean(Catalogue.class);
    for (long id = 0; id < BOOKS; id++) {
      catalogue.find(id);
    }
  }

  @TearDown
  public void requireHits() {
    long misses = catalogue.loads() - BOOKS;
    context.close();
    provider.manager().destroyCache(CACHE);
    if (misses > 0) {
      throw new IllegalStateException(provider.title() + " missed " + misses + " times");
    }
  }

  @Benchmark
  public EntityState cacheable() {
    return catalogue.find(ThreadLocalRandom.current().nextLong(BOOKS));
  }

  /** Spring makes each of these hits an {@code invoke}, and all are on one key. */
  @Benchmark
  public EntityState sync() {
    return catalogue.findOnce(0);
  }

  /** The bean that Spring wraps in its caching proxy. */
  @EnableCaching
  public static class Catalogue {
    private final AtomicLong loads = new AtomicLong();

    @Cacheable(CACHE)
    public EntityState find(long id) {
      loads.incrementAndGet();
      return new EntityState(id);
    }

    @Cacheable(cacheNames = CACHE, sync = true)
    public EntityState findOnce(long id) {
      return find(id);
    }

    public long loads() {
      return loads.get();
    }
  }
}
