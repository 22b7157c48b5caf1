package io.cuckooclock.internal.objects;

/** What the two walks do with the instances of a class. Where rules differ, the last one wins. */
public enum Treatment {
  /** Weighed and copied as its structure suggests. */
  ORDINARY,

  /**
   * Weighed, and copied like a record whatever hooks it has: through the constructor that takes its
   * fields that are not transient.
   */
  REBUILT,

  /** Weighed, but never copied, and neither is anything that it holds. */
  IMMUTABLE,

  /** Neither weighed nor copied: it lives whether or not it is cached. */
  SHARED
}
