package io.cuckooclock.internal.settings;

/** What bounds a cache. The amount is 0 where the kind has none. */
public record Limit(Kind kind, long amount) {
  /** Below this, a cache's own bookkeeping leaves too little for entries. */
  public static final long MIN_BYTES = 8 * 1024;

  public static final Limit SHARED = new Limit(Kind.SHARED, 0);
  public static final Limit PINNED = new Limit(Kind.PINNED, 0);

  /** The manager's budget, a budget or a count of the cache's own, or nothing at all. */
  public enum Kind {
    SHARED,
    BYTES,
    ENTRIES,
    PINNED
  }

  public static Limit bytes(long bytes) {
    return new Limit(Kind.BYTES, bytes);
  }

  public static Limit entries(long entries) {
    return new Limit(Kind.ENTRIES, entries);
  }
}
