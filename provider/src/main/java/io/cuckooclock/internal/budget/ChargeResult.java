package io.cuckooclock.internal.budget;

/** What became of a charge. Unless it is stored, the entry is uncharged and must be emptied. */
public enum ChargeResult {
  STORED,
  NOT_ADMITTED,
  TOO_LARGE,
  CLOSED
}
