package io.cuckooclock.demo;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.demo.Outcome.CacheFigures;
import io.cuckooclock.demo.library.Library;
import jakarta.persistence.Persistence;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.cache.Caching;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.CacheSettings;
import org.hibernate.stat.Statistics;

/** Opens a new library, serves a number of requests, and measures what that took. */
record Trial(Catalogue catalogue, int requests) {
  private static final int PROGRESS_STEPS = 20;

  Outcome withoutCache(Runnable progress) {
    return run(false, progress);
  }

  Outcome withCache(Runnable progress) {
    return run(true, progress);
  }

  private Outcome run(boolean cached, Runnable progress) {
    Map<String, Boolean> overrides =
        cached
            ? Map.of()
            : Map.of(
                CacheSettings.USE_SECOND_LEVEL_CACHE, false, CacheSettings.USE_QUERY_CACHE, false);
    try (SessionFactory sessions =
        Persistence.createEntityManagerFactory("library", overrides).unwrap(SessionFactory.class)) {
      catalogue.shelve(sessions);
      Statistics statistics = sessions.getStatistics();
      statistics.clear();

      long start = System.nanoTime();
      long answers = serve(new Library(sessions), progress);
      Duration time = Duration.ofNanos(System.nanoTime() - start);

      long statements = statistics.getPrepareStatementCount();
      return new Outcome(
          answers,
          statements,
          time,
          cached ? Optional.of(measureCache(sessions)) : Optional.empty());
    }
  }

  private long serve(Library library, Runnable progress) {
    var visitors = new Visitors(catalogue);
    long answers = 0;
    for (int served = 1; served <= requests; served++) {
      answers = 31 * answers + visitors.ask(library).hashCode();
      if (served % (requests / PROGRESS_STEPS) == 0) {
        progress.run();
      }
    }
    return answers;
  }

  private static CacheFigures measureCache(SessionFactory sessions) {
    // Hibernate opened the default manager, so this is the same one.
    CuckooClockManager manager =
        Caching.getCachingProvider().getCacheManager().unwrap(CuckooClockManager.class);
    Usage usage = manager.usage();
    // The timestamps region is pinned, so its few kilobytes are outside the budget.
    CuckooClockCache<?, ?> timestamps =
        manager.getCache("default-update-timestamps-region").unwrap(CuckooClockCache.class);
    long charged = usage.bytes() - timestamps.usage().bytes();

    // An embedded database shares its strings with the cache, which would hide them.
    emptyDatabase(sessions);
    long withCache = liveHeap();
    manager.close();
    return new CacheFigures(
        hitRate(sessions.getStatistics()), usage, charged, withCache - liveHeap());
  }

  private static double hitRate(Statistics statistics) {
    long hits = statistics.getSecondLevelCacheHitCount() + statistics.getQueryCacheHitCount();
    long misses = statistics.getSecondLevelCacheMissCount() + statistics.getQueryCacheMissCount();
    return (double) hits / (hits + misses);
  }

  private static void emptyDatabase(SessionFactory sessions) {
    sessions.inTransaction(
        session ->
            session.doWork(
                connection -> {
                  try (Statement statement = connection.createStatement()) {
                    statement.execute("drop all objects");
                  }
                }));
  }

  /** As the collector left it: the present figure counts each buffer that a thread has taken. */
  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
