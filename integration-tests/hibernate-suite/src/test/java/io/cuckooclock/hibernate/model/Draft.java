package io.cuckooclock.hibernate.model;

import jakarta.persistence.Entity;

/** A row that is cached only as part of a query's result. */
@Entity
public class Draft extends Row {}
