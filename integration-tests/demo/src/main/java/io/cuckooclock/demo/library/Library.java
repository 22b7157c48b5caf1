package io.cuckooclock.demo.library;

import java.util.List;
import org.hibernate.SessionFactory;

/** What a visitor can ask for. Each call is one transaction, with or without a cache. */
public final class Library {
  private static final int AUTHORS_PER_PAGE = 20;

  private final SessionFactory sessions;

  public Library(SessionFactory sessions) {
    this.sessions = sessions;
  }

  /** A book's page in the catalogue. */
  public record Page(
      String title, String author, String summary, List<String> subjects, boolean onLoan) {}

  /** Reads a book, its author and its subjects: three statements, or none if all are cached. */
  public Page lookUp(long bookId) {
    return sessions.fromTransaction(
        session -> {
          Book book = session.find(Book.class, bookId);
          return new Page(
              book.getTitle(),
              book.getAuthor().getName(),
              book.getSummary(),
              book.getSubjects(),
              book.isOnLoan());
        });
  }

  /** Lists the first authors with an initial. A query is cached only if it says so. */
  public List<String> browseAuthors(char initial) {
    return sessions.fromTransaction(
        session ->
            session
                .createSelectionQuery(
                    "select name from Author where name like :prefix order by name", String.class)
                .setParameter("prefix", initial + "%")
                .setMaxResults(AUTHORS_PER_PAGE)
                .setCacheable(true)
                .getResultList());
  }

  /** Lends a book that is in, or takes back one that is out. Returns whether it is now on loan. */
  public boolean scanAtDesk(long bookId) {
    return sessions.fromTransaction(
        session -> {
          Book book = session.find(Book.class, bookId);
          book.setOnLoan(!book.isOnLoan());
          return book.isOnLoan();
        });
  }
}
