package io.cuckooclock.demo.library;

import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderColumn;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

/** A book changes as it is lent, and no reader may see an old state: hence read-write. */
@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
public class Book {
  @Id private long id;
  private String title;
  private boolean onLoan;

  @Column(length = 10_000)
  private String summary;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Author author;

  /** A collection is cached apart from its owner, and only if it says so. */
  @ElementCollection
  @OrderColumn
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  private List<String> subjects;

  /** For Hibernate. */
  protected Book() {}

  public Book(long id, String title, Author author, String summary, List<String> subjects) {
    this.id = id;
    this.title = title;
    this.author = author;
    this.summary = summary;
    this.subjects = new ArrayList<>(subjects);
  }

  public long getId() {
    return id;
  }

  public String getTitle() {
    return title;
  }

  public Author getAuthor() {
    return author;
  }

  public String getSummary() {
    return summary;
  }

  public List<String> getSubjects() {
    return List.copyOf(subjects);
  }

  public boolean isOnLoan() {
    return onLoan;
  }

  public void setOnLoan(boolean onLoan) {
    this.onLoan = onLoan;
  }
}
