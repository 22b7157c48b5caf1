package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Immutable;

/** Immutable and without associations, so Hibernate may cache the instance itself. */
@Entity
@Immutable
@Cacheable
public class Country {
  @Id public String code;
  public String name;
}
