package io.cuckooclock.internal.cache;

/** The kind of call that a write comes from. */
public enum Origin {
  /** A plain {@code put}, which may be a change, or may fill a miss. */
  PUT,
  /** Any other unconditional write: {@code putAll} and {@code getAndPut}. */
  OVERWRITE,
  /** {@code putIfAbsent} and {@code invoke}, which are never refused admission. */
  ATOMIC,
  /** A value from a loader. */
  LOAD,
  /** A call that cannot create an entry: the forms of {@code replace} and {@code remove}. */
  MODIFY,
  /** An entry's part in {@code removeAll()}, or its expiry. Other nodes are not told of it. */
  SWEEP
}
