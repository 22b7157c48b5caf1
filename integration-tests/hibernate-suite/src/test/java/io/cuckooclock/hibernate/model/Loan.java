package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;

/** An entity with a composite id, whose cache key holds an array. */
@Entity
@Cacheable
public class Loan {
  @Embeddable
  public record Copy(int book, int number) {}

  @EmbeddedId public Copy id;
  public int days = 21;

  static Loan of(int book, int number) {
    var loan = new Loan();
    loan.id = new Copy(book, number);
    return loan;
  }
}
