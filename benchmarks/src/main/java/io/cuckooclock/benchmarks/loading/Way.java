package io.cuckooclock.benchmarks.loading;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.benchmarks.providers.Provider;
import io.cuckooclock.spring.boot.CuckooClockAutoConfiguration;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/**
 * A way to read a hot key whose value lives for 10 s and, in all but the first, is renewed after 1
 * s.
 */
enum Way {
  EXPIRY("read-through, expiry alone"),
  READ_THROUGH("read-through"),
  ASYNC("`getAsync`"),
  CACHEABLE("`@Cacheable`"),
  SYNC("`@Cacheable(sync = true)`"),
  FUTURE("`@Cacheable(sync = true)`, a future"),
  CAFFEINE("Caffeine's `refreshAfterWrite`");

  private static final Duration REFRESH = Duration.ofSeconds(1);
  private static final Duration EXPIRY_TIME = Duration.ofSeconds(10);
  private static final String CACHE = "prices";

  final String title;

  /** A cache in use, and how to let go of it. */
  record Reads(IntUnaryOperator read, Runnable close) {}

  Way(String title) {
    this.title = title;
  }

  Reads open(SlowSource source) {
    return switch (this) {
      case EXPIRY, READ_THROUGH, ASYNC -> jcache(source);
      case CACHEABLE, SYNC, FUTURE -> spring(source);
      case CAFFEINE -> caffeine(source);
    };
  }

  private <K, V> CuckooClockConfiguration<K, V> configuration() {
    var lifetime = new javax.cache.expiry.Duration(TimeUnit.SECONDS, EXPIRY_TIME.toSeconds());
    return new CuckooClockConfiguration<K, V>()
        .setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(lifetime))
        .setRefreshAfterWrite(this == EXPIRY ? null : REFRESH);
  }

  private Reads jcache(SlowSource source) {
    var configuration =
        this.<Integer, Integer>configuration()
            .setCacheLoaderFactory(() -> source)
            .setReadThrough(true);
    var cache =
        (CuckooClockCache<Integer, Integer>)
            Provider.CUCKOOCLOCK.manager().createCache(CACHE, configuration);
    return new Reads(
        this == ASYNC ? key -> cache.getAsync(key, source::loadAsync).join() : cache::get,
        () -> Provider.destroy(cache));
  }

  private Reads spring(SlowSource source) {
    var context = new AnnotationConfigApplicationContext();
    context.registerBean(CuckooClockConfiguration.class, this::configuration);
    context.registerBean(
        JCacheCacheManager.class,
        () -> new JCacheCacheManager(context.getBean(CuckooClockManager.class)));
    context.registerBean(Prices.class, () -> new Prices(source));
    context.register(CuckooClockAutoConfiguration.class);
    context.refresh();
    Prices prices = context.getBean(Prices.class);
    IntUnaryOperator blocking = this == SYNC ? prices::sync : prices::plain;
    return new Reads(this == FUTURE ? key -> prices.future(key).join() : blocking, context::close);
  }

  /**
   * Its default executor has a thread for each core but one, which a blocking loader would starve.
   */
  private static Reads caffeine(SlowSource source) {
    var threads = (ThreadPoolExecutor) Executors.newCachedThreadPool();
    threads.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy()); // for the end
    LoadingCache<Integer, Integer> cache =
        Caffeine.newBuilder()
            .refreshAfterWrite(REFRESH)
            .expireAfterWrite(EXPIRY_TIME)
            .executor(threads)
            .build(source::load);
    return new Reads(cache::get, threads::shutdown);
  }

  /** The bean that Spring wraps in its caching proxy. */
  @EnableCaching
  static class Prices {
    private final SlowSource source;

    Prices(SlowSource source) {
      this.source = source;
    }

    @Cacheable(CACHE)
    public int plain(int key) {
      return source.load(key);
    }

    @Cacheable(cacheNames = CACHE, sync = true)
    public int sync(int key) {
      return source.load(key);
    }

    @Cacheable(cacheNames = CACHE, sync = true)
    public CompletableFuture<Integer> future(int key) {
      return source.loadAsync(key);
    }
  }
}
