package io.cuckooclock.internal.budget;

/** Why an entry is charged. */
public enum ChargeKind {
  /** A new value for a key that was present. */
  UPDATE,
  /** A new key that the caller relies on: that of an atomic operation or a lock. */
  CREATE,
  /** A new key from a put or a load, which may be refused for the sake of other entries. */
  OFFER,
  /** A new key, which is stored only if the history has seen it before. */
  SECOND_SIGHTING,
  /** Always stored, and not evicted until {@link Budget#endHold} or its next charge. */
  HOLD
}
