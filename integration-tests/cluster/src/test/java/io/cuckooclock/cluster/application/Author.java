package io.cuckooclock.cluster.application;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinTable;
import jakarta.persistence.OneToMany;
import java.util.HashSet;
import java.util.Set;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

@Entity
@Cache(usage = CacheConcurrencyStrategy.NONSTRICT_READ_WRITE)
public class Author {
  @Id long id;
  String name;

  @OneToMany
  @JoinTable(name = "Authorship")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  Set<Book> books = new HashSet<>();
}
