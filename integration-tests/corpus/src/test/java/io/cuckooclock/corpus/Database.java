package io.cuckooclock.corpus;

import io.cuckooclock.corpus.model.Article;
import io.cuckooclock.corpus.model.Author;
import io.cuckooclock.corpus.model.Book;
import io.cuckooclock.corpus.model.Note;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.type.format.jackson.JacksonJsonFormatMapper;

/** One database for all tests, with a row of each entity for each number that they use. */
final class Database {
  static final int ARTICLES = 2_000;

  private static SessionFactory factory;

  private Database() {}

  static synchronized SessionFactory open() {
    if (factory == null) {
      Configuration configuration =
          new Configuration()
              .addAnnotatedClasses(Author.class, Book.class, Article.class, Note.class)
              .setProperty("jakarta.persistence.jdbc.url", "jdbc:h2:mem:corpus;DB_CLOSE_DELAY=-1")
              .setProperty("hibernate.hbm2ddl.auto", "create")
              .setProperty("hibernate.cache.region.factory_class", "jcache")
              .setProperty("hibernate.javax.cache.missing_cache_strategy", "create")
              .setProperty("hibernate.cache.use_query_cache", true)
              .setProperty("hibernate.generate_statistics", true)
              .setProperty("hibernate.session.events.log", false);
      configuration
          .getProperties()
          .put(
              "hibernate.type.json_format_mapper",
              new JacksonJsonFormatMapper(DocumentValues.JACKSON_2));
      factory = configuration.buildSessionFactory();
      fill();
    }
    return factory;
  }

  private static void fill() {
    factory.inTransaction(
        session -> {
          for (int id = 1_000; id <= 1_000 + ARTICLES; id++) {
            session.persist(new Article(id, Data.text(id)));
            if (id % 1_000 < 30) {
              Author author = new Author(id, Data.text(id));
              session.persist(author);
              session.persist(new Book(id, Data.text(id), author, DocumentValues.tree(id)));
              session.persist(new Note(id, Data.text(id)));
            }
          }
        });
  }
}
