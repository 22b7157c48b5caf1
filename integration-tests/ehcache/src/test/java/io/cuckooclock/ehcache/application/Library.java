package io.cuckooclock.ehcache.application;

import io.cuckooclock.support.ChildJvm;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import javax.cache.CacheManager;
import org.hibernate.SessionFactory;
import org.hibernate.cache.jcache.internal.JCacheRegionFactory;
import org.hibernate.engine.spi.SessionFactoryImplementor;

/** A plain Hibernate application. It knows no provider. */
public final class Library {
  private final SessionFactory sessions;

  Library(EntityManagerFactory factory) {
    sessions = factory.unwrap(SessionFactory.class);
  }

  public static void main(String[] arguments) throws Exception {
    try (var factory = Persistence.createEntityManagerFactory("library")) {
      ChildJvm.serve(new Library(factory)::answer);
    }
  }

  Object answer(String question) {
    return switch (question) {
      case "provider" -> manager().getCachingProvider().getClass().getSimpleName();
      case "read after insert" -> {
        insert(1);
        yield counted(() -> title(1));
      }
      case "read after update" -> {
        sessions.inTransaction(session -> session.find(Book.class, 1L).title = "second");
        yield counted(() -> title(1));
      }
      case "query twice" -> counted(() -> cover()[0] + cover()[0]);
      case "query after a caller's change" -> {
        cover()[0] = 9;
        yield counted(() -> cover()[0]);
      }
      case "rows kept of 20" -> {
        for (long id = 2; id <= 20; id++) {
          insert(id);
        }
        yield StreamSupport.stream(manager().getCache("books").spliterator(), false).count();
      }
      default -> throw new IllegalArgumentException(question);
    };
  }

  CacheManager manager() {
    var regions = sessions.unwrap(SessionFactoryImplementor.class).getCache().getRegionFactory();
    return ((JCacheRegionFactory) regions).getCacheManager();
  }

  private void insert(long id) {
    Book book = new Book();
    book.id = id;
    sessions.inTransaction(session -> session.persist(book));
  }

  private String title(long id) {
    return sessions.fromSession(session -> session.find(Book.class, id).title);
  }

  private byte[] cover() {
    return sessions.fromSession(
        session ->
            session
                .createSelectionQuery("select cover from Book where id = 1", byte[].class)
                .setCacheable(true)
                .setCacheRegion("covers")
                .getSingleResult());
  }

  private String counted(Supplier<Object> work) {
    sessions.getStatistics().clear();
    return work.get() + ", statements: " + sessions.getStatistics().getPrepareStatementCount();
  }
}
