package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.Version;
import org.hibernate.annotations.ColumnDefault;

/** Hibernate's locks compare versions where there are any, and otherwise times. */
@Entity
@Cacheable
public class VersionedNote extends Row {
  @Version
  @ColumnDefault("0")
  public int version;
}
