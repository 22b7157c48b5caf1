package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import org.hibernate.annotations.NaturalIdCache;

/** Has no version, so Hibernate orders its loads and changes by time. */
@Entity
@Cacheable
@NaturalIdCache
public class Folder extends Holder {}
