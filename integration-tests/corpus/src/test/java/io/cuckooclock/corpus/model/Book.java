package io.cuckooclock.corpus.model;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** Neither enhanced nor serializable. */
@Entity
public class Book {
  @Id private int id;
  private String title;

  @ManyToOne(fetch = FetchType.LAZY)
  private Author author;

  @JdbcTypeCode(SqlTypes.JSON)
  private JsonNode details;

  protected Book() {}

  public Book(int id, String title, Author author, JsonNode details) {
    this.id = id;
    this.title = title;
    this.author = author;
    this.details = details;
  }

  public String getTitle() {
    return title;
  }

  public void setTitle(String title) {
    this.title = title;
  }

  public Author getAuthor() {
    return author;
  }

  public JsonNode getDetails() {
    return details;
  }
}
