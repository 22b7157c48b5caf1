package io.cuckooclock.corpus;

import static io.cuckooclock.corpus.Sample.fixed;
import static io.cuckooclock.corpus.Sample.mutable;

import io.cuckooclock.corpus.model.Article;
import io.cuckooclock.corpus.model.Author;
import io.cuckooclock.corpus.model.Book;
import io.cuckooclock.corpus.model.Note;
import jakarta.persistence.Tuple;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;
import org.springframework.data.repository.Repository;

/** What Hibernate and Spring Data JPA hand to an application, each from a session of its own. */
final class HibernateValues {
  private static final String NAMES =
      "select a.id as id, a.name as name from Author a where a.id = ?1";

  private HibernateValues() {}

  public interface Named {
    String getName();
  }

  public interface Authors extends Repository<Author, Integer> {
    List<Named> findNamedById(int id);

    @Query(value = NAMES, nativeQuery = true)
    Named findNatively(int id);
  }

  static List<Sample<?>> all() {
    Authors authors = authors();
    return List.of(
        mutable(
            "an entity with a lazy collection",
            read((s, i) -> s.find(Author.class, i)),
            author -> author.getName() + Hibernate.isInitialized(author.getBooks()),
            author -> author.setName("other")),
        mutable(
            "an entity with a loaded collection",
            read(HibernateValues::withBooks),
            author -> author.getBooks().get(0).getTitle(),
            author -> author.getBooks().get(0).setTitle("other")),
        mutable(
            "an entity with a JSON column and a proxy",
            read((s, i) -> s.find(Book.class, i)),
            book ->
                book.getTitle()
                    + DocumentValues.exactly(book.getDetails())
                    + Hibernate.isInitialized(book.getAuthor()),
            book -> book.setTitle("other")),
        fixed(
            "an unloaded proxy",
            read((s, i) -> s.getReference(Author.class, i)),
            Hibernate::isInitialized),
        mutable(
            "a loaded collection",
            read((s, i) -> withBooks(s, i).getBooks()),
            List::size,
            List::clear),
        mutable(
            "an enhanced entity",
            read((s, i) -> s.find(Article.class, i)),
            article -> article.getTitle() + Hibernate.isPropertyInitialized(article, "body"),
            article -> article.setTitle("other")),
        fixed(
            "a serializable enhanced entity",
            read((s, i) -> s.find(Note.class, i)),
            note -> Hibernate.isPropertyInitialized(note, "text")),
        fixed(
            "tuples",
            read((s, i) -> s.createQuery(NAMES, Tuple.class).setParameter(1, i).list()),
            HibernateValues::name),
        fixed(
            "native tuples",
            read((s, i) -> s.createNativeQuery(NAMES, Tuple.class).setParameter(1, i).list()),
            HibernateValues::name),
        fixed(
            "tuples of a criteria query", read(HibernateValues::byCriteria), HibernateValues::name),
        mutable(
            "rows",
            read((s, i) -> s.createQuery(NAMES, Object[].class).setParameter(1, i).list()),
            rows -> rows.get(0)[1],
            rows -> rows.get(0)[1] = "other"),
        fixed("a repository's projections", authors::findNamedById, list -> list.get(0).getName()),
        fixed("a native query's projection", authors::findNatively, Named::getName));
  }

  static Authors authors() {
    return new JpaRepositoryFactory(Database.open().createEntityManager())
        .getRepository(Authors.class);
  }

  private static <T> IntFunction<T> read(BiFunction<Session, Integer, T> query) {
    return number -> Database.open().fromSession(session -> query.apply(session, number));
  }

  private static Author withBooks(Session session, int id) {
    Author author = session.find(Author.class, id);
    Hibernate.initialize(author.getBooks());
    return author;
  }

  private static List<Tuple> byCriteria(Session session, int id) {
    var builder = session.getCriteriaBuilder();
    var query = builder.createTupleQuery();
    var author = query.from(Author.class);
    query.select(builder.tuple(author.get("id").alias("id"), author.get("name").alias("name")));
    return session.createQuery(query.where(builder.equal(author.get("id"), id))).list();
  }

  private static String name(List<Tuple> rows) {
    Tuple row = rows.get(0);
    return row.get("name", String.class) + row.get(row.getElements().get(0));
  }
}
