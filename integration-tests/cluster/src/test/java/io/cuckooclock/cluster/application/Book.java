package io.cuckooclock.cluster.application;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;

/** The enum gives its natural id another hash code on every JVM. */
@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
@NaturalIdCache
public class Book {
  enum Format {
    PAPER,
    AUDIO
  }

  @Id long id;
  String title;

  @NaturalId(mutable = true)
  String isbn;

  @NaturalId(mutable = true)
  Format format = Format.PAPER;
}
