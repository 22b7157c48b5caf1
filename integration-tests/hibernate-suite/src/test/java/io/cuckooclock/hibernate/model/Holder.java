package io.cuckooclock.hibernate.model;

import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.MappedSuperclass;
import java.util.HashSet;
import java.util.Set;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.NaturalId;

/** An entity with a natural id, a cached collection of values, and one of entities. */
@MappedSuperclass
public abstract class Holder {
  @Id public long id;

  @NaturalId(mutable = true)
  public String code;

  @Convert(converter = PausingConverter.class)
  public Integer revision = 0;

  @ElementCollection
  @Convert(converter = PausingConverter.class)
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  public Set<Integer> labels = new HashSet<>();

  @ManyToMany
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  public Set<Note> notes = new HashSet<>();
}
