package io.cuckooclock.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.corpus.model.Article;
import io.cuckooclock.corpus.model.Note;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.util.List;
import java.util.function.Function;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.hibernate.LazyInitializationException;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What is cached while its session is open, and what goes back into another. */
class EntitiesTest {
  private final SessionFactory factory = Database.open();
  private final CacheManager manager = new CuckooClockCachingProvider().getCacheManager();
  private final CuckooClockCache<Object, Object> cache =
      (CuckooClockCache<Object, Object>) manager.createCache("a", new MutableConfiguration<>());

  @AfterEach
  void close() {
    manager.close();
  }

  @Test
  void anEnhancedEntityLeavesItsSessionBehindAndCanBeMerged() {
    factory.inSession(
        session -> {
          List<Article> all = session.createQuery("from Article order by id", Article.class).list();
          assertThat(all).hasSizeGreaterThan(Database.ARTICLES);
          cache.put(1, all.get(1));
          cache.put(0, 0);
          long before = cache.usage().bytes();

          cache.put(0, all.get(500));

          assertThat(cache.usage().bytes() - before).isBetween(100L, 250L);
          assertThatThrownBy(((Article) cache.get(0))::getBody)
              .isInstanceOf(LazyInitializationException.class);
        });
    Article hit = (Article) cache.get(0);
    hit.setTitle("merged");

    factory.inTransaction(session -> session.merge(hit));

    factory.inSession(
        session -> {
          Article stored = session.find(Article.class, 1_500);
          assertThat(stored.getTitle()).isEqualTo("merged");
          assertThat(stored.getBody()).isEqualTo("body of " + Data.text(1_500));
        });
  }

  @Test
  void anAttributeThatWasNotLoadedDoesNotReadAsNull() {
    factory.inSession(session -> cache.put(0, session.find(Note.class, 1_000)));

    assertThatThrownBy(((Note) cache.get(0))::getText)
        .isInstanceOf(LazyInitializationException.class);
  }

  @Test
  void aCachedQueryKeepsTheNumbersOfAJsonColumn() {
    Function<Session, String> query =
        session ->
            DocumentValues.exactly(
                session
                    .createQuery("select details from Book where id = 1000", JsonNode.class)
                    .setCacheable(true)
                    .getSingleResult());
    String fromTheDatabase = factory.fromSession(query);

    String fromTheCache = factory.fromSession(query);

    assertThat(factory.getStatistics().getQueryCacheHitCount()).isOne();
    assertThat(fromTheCache).isEqualTo(fromTheDatabase).contains("DecimalNode12345678901234567.89");
  }
}
