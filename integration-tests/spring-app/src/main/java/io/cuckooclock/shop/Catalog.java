package io.cuckooclock.shop;

import jakarta.persistence.EntityManager;
import java.util.List;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Reads books, through Spring's cache and then Hibernate's. */
@Service
@Transactional
public class Catalog {
  private final EntityManager entities;

  Catalog(EntityManager entities) {
    this.entities = entities;
  }

  /** A result that is not serializable. */
  public record Summary(long id, List<String> words) {}

  public void add(long id) {
    entities.persist(new Book(id, String.valueOf(id % 10).repeat(Book.TEXT_LENGTH), null));
  }

  @Cacheable("summaries")
  public Summary summary(long id) {
    return new Summary(id, List.of(entities.find(Book.class, id).getText().split(" ")));
  }

  @Cacheable("shop:entities")
  public Book book(long id) {
    return entities.find(Book.class, id);
  }
}
