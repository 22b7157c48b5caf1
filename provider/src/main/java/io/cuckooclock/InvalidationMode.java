package io.cuckooclock;

/** Which of a cache's writes invalidate the key on other nodes. */
public enum InvalidationMode {
  /** Every write but a load, so that nodes which only read leave each other alone. The default. */
  CHANGES,
  /** Also every {@code put} that looks like a load. */
  WRITES,
  /** The cache neither sends nor obeys invalidations. */
  NONE
}
