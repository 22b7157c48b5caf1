package io.cuckooclock.corpus.model;

import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import java.io.Serializable;

/** Enhanced by the build, and serializable. */
@Entity
public class Note implements Serializable {
  private static final long serialVersionUID = 1L;

  @Id private int id;

  @Basic(fetch = FetchType.LAZY)
  private String text;

  protected Note() {}

  public Note(int id, String text) {
    this.id = id;
    this.text = text;
  }

  public String getText() {
    return text;
  }
}
