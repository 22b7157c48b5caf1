package io.cuckooclock.benchmarks.costs;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.benchmarks.providers.Provider;
import io.cuckooclock.benchmarks.speed.jmh.HibernateBenchmark.Book;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import javax.cache.CacheManager;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Hibernate's rows and one slow {@code @Cacheable} method in one budget, with no cost given. */
final class Application implements AutoCloseable {
  private static final int BOOKS = 20_000;
  private static final int REPORTS = 150;
  private static final int FINDS_PER_REPORT = 100;
  private static final String REPORT_CACHE = "reports";

  private final CacheManager manager;
  private final SessionFactory sessions;
  private final AnnotationConfigApplicationContext context =
      new AnnotationConfigApplicationContext();
  private final SplittableRandom random = new SplittableRandom(1);
  private final Stopwatch rows = new Stopwatch();
  private final Stopwatch reports = new Stopwatch();
  private long statements;

  /** What the application itself finds its misses to take. */
  static final class Stopwatch {
    private long misses;
    private long nanos;

    void add(long start) {
      nanos += System.nanoTime() - start;
      misses++;
    }

    double meanMicros() {
      return nanos / 1e3 / misses;
    }
  }

  /**
   * How long the requests took, and each kind of miss by the application's and the cache's own
   * timing.
   */
  record Result(
      double seconds,
      double rowMicros,
      double learnedRowMicros,
      double reportMicros,
      double learnedReportMicros) {}

  Application(String optimize) {
    var settings = new Properties();
    settings.setProperty("cuckooclock.budget", "2MB");
    settings.setProperty("cuckooclock.optimize", optimize);
    settings.setProperty("cuckooclock.caches", REPORT_CACHE);
    settings.setProperty("cuckooclock.cache.*.statistics", "true");
    String name = "costs-" + UUID.randomUUID();
    manager =
        Provider.CUCKOOCLOCK
            .manager()
            .getCachingProvider()
            .getCacheManager(URI.create(name), null, settings);
    var hibernate =
        new Configuration()
            .addAnnotatedClass(Book.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + name)
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.cache.region.factory_class", "jcache")
            .setProperty("hibernate.javax.cache.missing_cache_strategy", "create")
            .setStatementInspector(this::count);
    hibernate.getProperties().put("hibernate.javax.cache.cache_manager", manager);
    sessions = hibernate.buildSessionFactory();
    sessions.inStatelessTransaction(
        session -> LongStream.range(0, BOOKS).forEach(id -> session.insert(new Book(id))));
    context.registerBean(JCacheCacheManager.class, () -> new JCacheCacheManager(manager));
    context.registerBean(Reports.class, () -> new Reports(reports));
    context.refresh();
  }

  /** Serves so many requests, each for some rows and a report. */
  Result serve(int requests) {
    rows.misses = rows.nanos = reports.misses = reports.nanos = 0;
    Reports service = context.getBean(Reports.class);
    long begin = System.nanoTime();
    for (int request = 0; request < requests; request++) {
      try (Session session = sessions.openSession()) {
        for (int i = 0; i < FINDS_PER_REPORT; i++) {
          find(session, popular(BOOKS));
        }
      }
      service.report(popular(REPORTS));
    }
    return new Result(
        (System.nanoTime() - begin) / 1e9,
        rows.meanMicros(),
        learnedMicros(Book.class.getName()),
        reports.meanMicros(),
        learnedMicros(REPORT_CACHE));
  }

  @Override
  public void close() {
    context.close();
    sessions.close();
    manager.close();
  }

  private void find(Session session, long id) {
    long before = statements;
    long start = System.nanoTime();
    session.find(Book.class, id);
    if (statements != before) {
      rows.add(start);
    }
  }

  private String count(String sql) {
    statements++;
    return sql;
  }

  private long popular(int keys) {
    return (long) (keys * Math.pow(random.nextDouble(), 3));
  }

  private double learnedMicros(String cache) {
    CuckooClockCache<?, ?> vendor = manager.getCache(cache).unwrap(CuckooClockCache.class);
    return vendor
        .usage()
        .missCost()
        .map(Duration::toNanos)
        .map(nanos -> nanos / 1e3)
        .orElse(Double.NaN);
  }

  /** The bean that Spring wraps in its caching proxy. */
  @EnableCaching
  public static class Reports {
    private final Stopwatch stopwatch;

    Reports(Stopwatch stopwatch) {
      this.stopwatch = stopwatch;
    }

    @Cacheable(REPORT_CACHE)
    public String report(long id) {
      long start = System.nanoTime();
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      stopwatch.add(start);
      return id + "x".repeat(4000);
    }
  }
}
