package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;

/** The cached row that most tests watch. */
@Entity
@Cacheable
public class Note extends Row {}
