package io.cuckooclock.hibernate;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.hibernate.model.Row;
import io.cuckooclock.support.AfterCommit;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cache.jcache.internal.JCacheRegionFactory;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.query.SelectionQuery;

/** A running Hibernate application on a database of its own. Each call is a new transaction. */
final class Application implements AutoCloseable {
  static final int KB = 1024;
  static final int MB = 1024 * KB;
  static final String QUERY_REGION = "default-query-results-region";
  static final String TIMESTAMPS_REGION = "default-update-timestamps-region";

  /** More than a 1 MB budget holds. */
  private static final int ENTRIES_PER_WAVE = 15_000;

  private static final int MOST_WAVES = 20;

  private final SessionFactory sessions;
  private final AtomicLong nanoTime;
  private final CuckooClockManager manager;

  Application(SessionFactory sessions, AtomicLong nanoTime) {
    this.sessions = sessions;
    this.nanoTime = nanoTime;
    var regions = sessions.unwrap(SessionFactoryImplementor.class).getCache().getRegionFactory();
    manager = ((JCacheRegionFactory) regions).getCacheManager().unwrap(CuckooClockManager.class);
  }

  SessionFactory sessions() {
    return sessions;
  }

  CuckooClockManager manager() {
    return manager;
  }

  Cache<Object, Object> region(String name) {
    return manager.getCache(name);
  }

  Usage usage(String region) {
    return region(region).unwrap(CuckooClockCache.class).usage();
  }

  <T> T read(Function<Session, T> work) {
    return sessions.fromTransaction(work);
  }

  void write(Consumer<Session> work) {
    sessions.inTransaction(work);
  }

  /** The action runs before Hibernate updates its regions. */
  static void afterTheDatabaseCommits(Session session, Runnable action) {
    session.getTransaction().registerSynchronization(new AfterCommit(action));
  }

  <T> T find(Class<T> type, Object id) {
    return read(session -> session.find(type, id));
  }

  /** Runs a cacheable query, whose parameters are {@code ?1}, {@code ?2} and so on. */
  <T> List<T> query(String hql, Class<T> type, Object... arguments) {
    return read(
        session -> {
          SelectionQuery<T> query = session.createSelectionQuery(hql, type).setCacheable(true);
          for (int i = 0; i < arguments.length; i++) {
            query.setParameter(i + 1, arguments[i]);
          }
          return query.getResultList();
        });
  }

  <T> void change(Class<T> type, long id, Consumer<? super T> change) {
    write(session -> change.accept(session.find(type, id)));
  }

  void delete(Class<?> type, long id) {
    write(session -> session.remove(session.find(type, id)));
  }

  /** Runs SQL that Hibernate and the cache know nothing of. */
  void execute(String sql) {
    write(
        session ->
            session.doWork(
                connection -> {
                  try (Statement statement = connection.createStatement()) {
                    statement.execute(sql);
                  }
                }));
  }

  /** Makes the table hold rows 1 to {@code rows} at revision 0, and caches none. */
  void fill(Class<? extends Row> type, long rows, int bytes) {
    fill(type, rows, Integer.toString(bytes));
  }

  /** As the other {@code fill}, with each row's size an SQL expression of its id, {@code x}. */
  void fill(Class<? extends Row> type, long rows, String bytes) {
    execute("truncate table " + type.getSimpleName());
    execute(
        "insert into %s (id, revision, body) select x, 0, %s from system_range(1, %s)"
            .formatted(type.getSimpleName(), bytes, rows));
  }

  /** Applies the change to rows {@code first} to {@code last}, a batch to a transaction. */
  <T> void changeAll(
      Class<T> type, long first, long last, int batch, BiConsumer<Session, T> change) {
    String hql = "from " + type.getSimpleName() + " where id between ?1 and ?2";
    for (long next = first; next <= last; next += batch) {
      long from = next;
      write(
          session -> {
            session.setJdbcBatchSize(batch);
            session
                .createSelectionQuery(hql, type)
                .setParameter(1, from)
                .setParameter(2, Math.min(last, from + batch - 1))
                .getResultList()
                .forEach(row -> change.accept(session, row));
          });
    }
  }

  long statementsFor(Runnable work) {
    long before = sessions.getStatistics().getPrepareStatementCount();
    work.run();
    return sessions.getStatistics().getPrepareStatementCount() - before;
  }

  /**
   * Fills the budget again and again through another cache, with entries that are small and in
   * demand, so that any policy prefers them. Returns false if the condition never came true.
   */
  boolean floodUntil(BooleanSupplier condition) {
    try (Cache<Long, Long> flood = manager.createCache("flood", new MutableConfiguration<>())) {
      for (long wave = 0; wave < MOST_WAVES && !condition.getAsBoolean(); wave++) {
        for (int pass = 0; pass < 3; pass++) {
          for (long key = wave * ENTRIES_PER_WAVE; key < (wave + 1) * ENTRIES_PER_WAVE; key++) {
            if (flood.get(key) == null) {
              flood.put(key, 0L);
            }
          }
        }
      }
    }
    return condition.getAsBoolean();
  }

  /** Moves the cache's clock, not Hibernate's, and frees what has expired by then. */
  void outwait(Duration duration) {
    nanoTime.addAndGet(duration.toNanos());
    for (String name : manager.getCacheNames()) {
      region(name).unwrap(CuckooClockCache.class).cleanUp();
    }
  }

  @Override
  public void close() {
    sessions.close();
  }
}
