package io.cuckooclock.cluster.application;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.support.ChildJvm;
import java.sql.Connection;
import java.util.Map;
import java.util.function.Consumer;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** One instance of an application. It answers the commands of its input. */
public final class Shop {
  private final SessionFactory database;
  private final CacheManager caches;
  private final Prices prices;
  private Session unfinished;

  @EnableCaching
  static class Caches {}

  private Shop(SessionFactory database, CacheManager caches, Prices prices) {
    this.database = database;
    this.caches = caches;
    this.prices = prices;
  }

  public static void main(String[] args) throws Exception {
    CacheManager caches = Caching.getCachingProvider().getCacheManager();
    try (SessionFactory database = openDatabase(args[0]);
        AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext()) {
      spring.register(Caches.class, Prices.class);
      spring.registerBean(JCacheCacheManager.class, () -> new JCacheCacheManager(caches));
      spring.refresh();
      Shop shop = new Shop(database, caches, spring.getBean(Prices.class));
      ChildJvm.serve(
          line -> {
            String[] words = (line + "  ").split(" ", -1);
            return shop.answer(words[0], words[1], words[2]);
          });
    }
  }

  private static SessionFactory openDatabase(String url) {
    return new Configuration()
        .addAnnotatedClass(Author.class)
        .addAnnotatedClass(Book.class)
        .setProperty("hibernate.connection.url", url)
        .setProperty("hibernate.cache.region.factory_class", "jcache")
        .setProperty("hibernate.javax.cache.missing_cache_strategy", "create")
        .setProperty("hibernate.cache.use_query_cache", "true")
        .setProperty("hibernate.generate_statistics", "true")
        .setProperty("hibernate.session.events.log", "false")
        .buildSessionFactory();
  }

  private Object answer(String command, String subject, String text) {
    Usage.Invalidation link = caches.unwrap(CuckooClockManager.class).usage().invalidation();
    return switch (command) {
      case "state" -> link.state();
      case "resynchronizations" -> link.resynchronizations();
      case "statements" -> database.getStatistics().getPrepareStatementCount();
      case "read" -> database.fromTransaction(session -> read(session, subject, text));
      default -> {
        write(command, Long.parseLong(subject), text);
        yield "done";
      }
    };
  }

  @SuppressWarnings("deprecation") // Hibernate 6.6 has no other way to load by natural id.
  private Object read(Session session, String what, String key) {
    if (what.equals("isbn")) {
      Book book =
          session
              .byNaturalId(Book.class)
              .using(Map.of("isbn", key, "format", Book.Format.PAPER))
              .load();
      return book == null ? "none" : book.id;
    }
    long id = Long.parseLong(key);
    return switch (what) {
      case "book" -> titleOf(session.find(Book.class, id));
      case "author" -> session.find(Author.class, id).name;
      case "books" ->
          session.find(Author.class, id).books.stream().map(book -> book.title).sorted().toList();
      case "query" ->
          session
              .createQuery("select title from Book where id = :id", String.class)
              .setParameter("id", id)
              .setCacheable(true)
              .getResultList();
      case "price" -> prices.byId(id, () -> priceOf(session, id));
      case "paper-price" -> prices.byFormat(id, Book.Format.PAPER, () -> priceOf(session, id));
      default -> throw new IllegalArgumentException(what);
    };
  }

  private void write(String command, long id, String text) {
    switch (command) {
      case "retitle" -> commit(session -> session.find(Book.class, id).title = text);
      case "renumber" -> commit(session -> session.find(Book.class, id).isbn = text);
      case "rename" -> commit(session -> session.find(Author.class, id).name = text);
      case "delete" ->
          commit(
              session -> {
                session.find(Author.class, id).books.clear();
                session.remove(session.find(Book.class, id));
              });
      case "bulk" ->
          commit(
              session ->
                  session
                      .createMutationQuery(
                          "update Book set title = :text, isbn = :text where id = :id")
                      .setParameter("text", text)
                      .setParameter("id", id)
                      .executeUpdate());
      case "flush" -> {
        unfinished = database.openSession();
        unfinished.beginTransaction();
        unfinished.find(Book.class, id).title = text;
        unfinished.flush();
      }
      case "commit-unannounced" -> unfinished.doWork(Connection::commit);
      case "cache-put" -> prices.put(id, text);
      case "cache-evict" -> prices.evict(id, Book.Format.PAPER);
      case "cache-evict-all" -> prices.evictAll();
      default -> throw new IllegalArgumentException(command);
    }
  }

  private void commit(Consumer<Session> work) {
    database.inTransaction(work);
  }

  private static String titleOf(Book book) {
    return book == null ? "none" : book.title;
  }

  private static String priceOf(Session session, long id) {
    return session
        .createNativeQuery("select price from Price where id = :id", String.class)
        .setParameter("id", id)
        .getSingleResult();
  }
}
