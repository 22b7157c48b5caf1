package io.cuckooclock.hibernate.model;

import jakarta.persistence.Entity;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

/** A row of another region, which competes for the shared budget. */
@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_ONLY)
public class Filler extends Row {}
