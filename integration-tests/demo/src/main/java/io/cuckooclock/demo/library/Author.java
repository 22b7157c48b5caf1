package io.cuckooclock.demo.library;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Table;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.Immutable;

/** An author never changes, so the cheapest strategy will do. */
@Entity
@Table(indexes = @Index(columnList = "name"))
@Immutable
@Cache(usage = CacheConcurrencyStrategy.READ_ONLY)
public class Author {
  @Id private long id;
  private String name;

  /** For Hibernate. */
  protected Author() {}

  public Author(long id, String name) {
    this.id = id;
    this.name = name;
  }

  public long getId() {
    return id;
  }

  public String getName() {
    return name;
  }
}
