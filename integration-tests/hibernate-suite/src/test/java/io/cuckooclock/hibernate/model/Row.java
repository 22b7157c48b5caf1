package io.cuckooclock.hibernate.model;

import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import org.hibernate.annotations.ColumnTransformer;

/**
 * A row of any size. The database stores only the length of the body and makes the text for each
 * read, so Hibernate and the cache handle every byte while the database holds none on the heap.
 */
@MappedSuperclass
public abstract class Row {
  @Id public long id;

  @Convert(converter = PausingConverter.class)
  public Integer revision = 0;

  @Column(columnDefinition = "integer")
  @ColumnTransformer(read = "space(body)", write = "length(?)")
  public String body = "";

  public void revise() {
    revision = revision + 1;
  }

  public void resize(int bytes) {
    body = " ".repeat(bytes);
  }
}
