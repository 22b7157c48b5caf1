package org.hibernate.cache.spi.access;

/** Stands in for Hibernate's type, which the provider knows only by name. */
public interface SoftLock {}
