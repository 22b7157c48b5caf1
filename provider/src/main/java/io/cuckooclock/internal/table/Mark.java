package io.cuckooclock.internal.table;

/** A request left for an entry's owner by a thread that must not wait. */
public enum Mark {
  /** The budget has dropped the entry, to evict or expire it. Readers still see its value. */
  UNCHARGED,
  /** The entry must go without a word. Its value is hidden at once. */
  CLEARED,
  /** The entry must go, and the owner reports the removal. Its value is hidden at once. */
  REMOVED
}
