package io.cuckooclock.internal.objects;

/**
 * What the two walks do with the instances of a class, or with one field. Where rules differ, the
 * last one wins.
 */
public enum Treatment {
  /** Weighed and copied as its structure suggests. */
  ORDINARY,

  /** Ordinary, but it exists to be changed by several threads, so a copy earns a warning. */
  LIVE,

  /** Weighed, and copied by serialization even where its fields could be. */
  SERIALIZED,

  /** Weighed, and copied field by field whatever hooks it has. Of a field: though transient. */
  STRUCTURAL,

  /**
   * Weighed, and copied like a record whatever hooks it has: through the constructor that takes its
   * fields that are not transient.
   */
  REBUILT,

  /** Weighed, and kept unless its contents need copying, when it is serialized around them. */
  UNMODIFIABLE,

  /** Weighed, but never copied, and neither is anything that it holds. */
  IMMUTABLE,

  /** Never copied. Often shared and sometimes not, so weighed unless another entry has it too. */
  REUSED,

  /** As {@link #REUSED}, but large and nearly always shared, so the first few are not weighed. */
  INTERNED,

  /** Neither weighed nor copied: it lives whether or not it is cached. */
  SHARED,

  /** Of a field only: not weighed, and empty in a copy. */
  DROPPED;

  /** Returns whether an instance stands for its own copy, whatever it holds. */
  public boolean isKept() {
    return compareTo(IMMUTABLE) >= 0;
  }
}
