package io.cuckooclock.benchmarks.speed.jmh;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;

/** A value shaped like an ORM's cached row: eight columns in a small, mutable wrapper. */
public final class EntityState implements Serializable {
  private static final long serialVersionUID = 1L;

  final Serializable[] columns;
  final String entityName = "Book";
  int version;

  EntityState(long id) {
    columns =
        new Serializable[] {
          id,
          "The title of book " + id,
          "Author " + id % 1_000,
          (int) (200 + id % 500),
          BigDecimal.valueOf(999 + id % 3_000, 2),
          LocalDate.ofEpochDay(id % 20_000),
          id % 2 == 0,
          id % 50 / 10.0
        };
  }
}
