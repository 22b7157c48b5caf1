package io.cuckooclock.demo;

import io.cuckooclock.demo.library.Author;
import io.cuckooclock.demo.library.Book;
import java.util.List;
import java.util.SplittableRandom;
import org.hibernate.CacheMode;
import org.hibernate.Session;
import org.hibernate.SessionFactory;

/** Made-up books, numbered from 1, and the same on every run. */
final class Catalogue {
  private static final int BOOKS_PER_AUTHOR = 10;
  private static final int SHORTEST_SUMMARY = 200;
  private static final int LONGEST_SUMMARY = 5_000;
  private static final String SENTENCE = "The clockmaker hears a bird where no bird should be. ";
  private static final String PROSE = SENTENCE.repeat(LONGEST_SUMMARY / SENTENCE.length() + 1);
  private static final List<String> TOPICS =
      List.of("Birds", "Clocks", "Forests", "History", "Mystery", "Travel", "Woodwork");

  private final int books;

  Catalogue(int books) {
    this.books = books;
  }

  int books() {
    return books;
  }

  /** Returns about how many bytes the summaries alone take. */
  long textBytes() {
    return (long) books * (SHORTEST_SUMMARY + LONGEST_SUMMARY) / 2;
  }

  /** Fills the database, and leaves the cache cold. */
  void shelve(SessionFactory sessions) {
    var random = new SplittableRandom(1);
    sessions.inTransaction(
        session -> {
          session.setCacheMode(CacheMode.IGNORE);
          session.setJdbcBatchSize(BOOKS_PER_AUTHOR);
          for (long first = 1; first <= books; first += BOOKS_PER_AUTHOR) {
            shelveOneAuthor(session, first, random);
            session.flush();
            session.clear();
          }
        });
  }

  private static void shelveOneAuthor(Session session, long firstBook, SplittableRandom random) {
    var author = new Author(firstBook, initial(random) + ". Writer " + firstBook);
    session.persist(author);
    for (long id = firstBook; id < firstBook + BOOKS_PER_AUTHOR; id++) {
      String summary = PROSE.substring(0, random.nextInt(SHORTEST_SUMMARY, LONGEST_SUMMARY));
      session.persist(new Book(id, "Volume " + id, author, summary, subjects(random)));
    }
  }

  static char initial(SplittableRandom random) {
    return (char) random.nextInt('A', 'Z' + 1);
  }

  private static List<String> subjects(SplittableRandom random) {
    String topic = TOPICS.get(random.nextInt(TOPICS.size()));
    return List.of(topic + " in fiction", random.nextInt(15, 21) + "th century");
  }
}
