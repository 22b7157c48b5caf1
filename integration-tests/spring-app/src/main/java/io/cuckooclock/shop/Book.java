package io.cuckooclock.shop;

import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.jspecify.annotations.Nullable;

/** A cached entity with a lazy association and a lazy collection. It is not serializable. */
@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = "books")
public class Book {
  static final int TEXT_LENGTH = 20_000;

  @Id private long id;

  @Column(length = TEXT_LENGTH)
  private String text;

  @ManyToOne(fetch = FetchType.LAZY)
  private @Nullable Book prequel;

  @ElementCollection private List<String> reviews = new ArrayList<>();

  protected Book() {}

  Book(long id, String text, @Nullable Book prequel) {
    this.id = id;
    this.text = text;
    this.prequel = prequel;
  }

  public String getText() {
    return text;
  }

  public @Nullable Book getPrequel() {
    return prequel;
  }

  public List<String> getReviews() {
    return reviews;
  }
}
