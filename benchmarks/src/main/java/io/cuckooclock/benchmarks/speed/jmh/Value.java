package io.cuckooclock.benchmarks.speed.jmh;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** What the workloads that store by value put into the cache. */
public enum Value {
  ROW("a row in its wrapper"),
  BEAN("a bean of ten fields"),
  RECORD("a record with a list");

  private final String title;

  Value(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  Object create(long id) {
    return switch (this) {
      case ROW -> new EntityState(id);
      case BEAN -> new Customer(id);
      case RECORD -> new Order(id, "Customer " + id, new ArrayList<>(List.of("a", "b", "c" + id)));
    };
  }

  /** Returns the innermost mutable object, which no two copies may share. */
  Object core(Object value) {
    return switch (this) {
      case ROW -> ((EntityState) value).columns;
      case BEAN -> value;
      case RECORD -> ((Order) value).items();
    };
  }

  record Order(long id, String customer, List<String> items) implements Serializable {}

  static final class Customer implements Serializable {
    private static final long serialVersionUID = 1L;

    long id;
    String name;
    String email;
    String city;
    int orders;
    Integer referrer;
    BigDecimal balance;
    LocalDate joined;
    boolean active;
    double discount;

    Customer(long id) {
      this.id = id;
      name = "Customer " + id;
      email = id + "@example.org";
      city = "City " + id % 100;
      orders = (int) (id % 40);
      referrer = (int) (id / 2);
      balance = BigDecimal.valueOf(id, 2);
      joined = LocalDate.ofEpochDay(id % 20_000);
      active = id % 3 != 0;
      discount = id % 20 / 100.0;
    }
  }
}
