package io.cuckooclock.benchmarks.speed.jmh;

import io.cuckooclock.benchmarks.providers.Provider;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.cfg.Configuration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A new session's {@code find} that hits the second-level cache, with nothing configured. */
@State(Scope.Benchmark)
public class HibernateBenchmark {
  private static final int BOOKS = 1_000;

  @Param public Provider provider;

  private final AtomicLong statements = new AtomicLong();
  private SessionFactory sessions;

  @Setup
  public void start() {
    Logger.getLogger("").setLevel(Level.SEVERE);
    sessions =
        new Configuration()
            .addAnnotatedClass(Book.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:books")
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.cache.region.factory_class", "jcache")
            .setProperty("hibernate.javax.cache.provider", provider.className())
            .setProperty("hibernate.javax.cache.missing_cache_strategy", "create")
            .setStatementInspector(
                sql -> {
                  statements.incrementAndGet();
                  return sql;
                })
            .buildSessionFactory();
    sessions.inTransaction(
        session -> {
          for (long id = 0; id < BOOKS; id++) {
            session.persist(new Book(id));
          }
        });
    statements.set(0);
  }

  @TearDown
  public void requireHits() {
    long misses = statements.get();
    sessions.close();
    if (misses > 0) {
      throw new IllegalStateException(provider.title() + " let " + misses + " finds run SQL");
    }
  }

  @Benchmark
  public Book find() {
    try (Session session = sessions.openSession()) {
      return session.find(Book.class, ThreadLocalRandom.current().nextLong(BOOKS));
    }
  }

  /** An entity of eight columns. */
  @Entity(name = "Book")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  public static class Book {
    @Id long id;
    String title;
    String author;
    int pages;
    BigDecimal price;
    LocalDate published;
    boolean available;
    double rating;

    protected Book() {}

    public Book(long id) {
      this.id = id;
      title = "Title " + id;
      author = "Author " + id;
      pages = 320;
      price = BigDecimal.valueOf(id, 2);
      published = LocalDate.ofEpochDay(id);
      available = true;
      rating = 4.5;
    }
  }
}
