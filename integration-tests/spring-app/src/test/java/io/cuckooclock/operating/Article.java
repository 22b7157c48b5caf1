package io.cuckooclock.operating;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
@Cacheable
class Article {
  @Id long id;
  String title = "old";
}
