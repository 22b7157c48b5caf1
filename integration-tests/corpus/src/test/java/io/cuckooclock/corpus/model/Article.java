package io.cuckooclock.corpus.model;

import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;

/** Enhanced by the build. */
@Entity
public class Article {
  @Id private int id;
  private String title;

  @Basic(fetch = FetchType.LAZY)
  private String body;

  protected Article() {}

  public Article(int id, String title) {
    this.id = id;
    this.title = title;
    this.body = "body of " + title;
  }

  public String getTitle() {
    return title;
  }

  public void setTitle(String title) {
    this.title = title;
  }

  public String getBody() {
    return body;
  }
}
