package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.Version;
import org.hibernate.annotations.NaturalIdCache;

/** Has a version, by which Hibernate orders its loads and changes, and those of its collections. */
@Entity
@Cacheable
@NaturalIdCache
public class Binder extends Holder {
  @Version public int version;
}
