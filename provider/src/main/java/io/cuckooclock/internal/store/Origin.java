package io.cuckooclock.internal.store;

/** The kind of call that a write comes from. */
public enum Origin {
  /** A {@code put} or {@code putAll}, which may be a change, or may fill a miss. */
  PUT,
  /** A {@code getAndPut}, which is always a change. */
  OVERWRITE,
  /** {@code putIfAbsent} and {@code invoke}, which are never refused admission. */
  ATOMIC,
  /** A value that a processor has made, under the claim, for an absent key. */
  COMPUTED,
  /** A cached method's result. Its load knows when it began, whatever its thread missed before. */
  RESULT,
  /** A change that is made under the claim: by a writer, or by a processor to an existing value. */
  UPDATE,
  /** A value from a loader. */
  LOAD,
  /** A call that cannot create an entry: the forms of {@code replace} and {@code remove}. */
  MODIFY,
  /** A removal that no call asked for by its key: a part of emptying the cache, or an expiry. */
  SWEEP
}
