package io.cuckooclock.internal.budget;

/** What bounds a cache. A cache that shares a budget has no amount of its own. */
public record Limit(Kind kind, long amount) {
  /** Below this, a cache's own bookkeeping leaves too little for entries. */
  public static final long MIN_BYTES = 8 * 1024;

  public static final Limit SHARED = new Limit(Kind.SHARED, 0);
  public static final Limit PINNED = new Limit(Kind.PINNED, Long.MAX_VALUE);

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

  /**
   * Checks that a budget can work in this JVM.
   *
   * @throws IllegalArgumentException if it is below {@link #MIN_BYTES} or above the maximum heap
   */
  public static void requireWorkableBudget(long bytes) {
    if (bytes < MIN_BYTES) {
      throw tooSmall(bytes);
    }
    if (bytes > maxHeap()) {
      throw new IllegalArgumentException(
          "a budget of "
              + describeBytes(bytes)
              + " is more than the maximum heap of "
              + describeBytes(maxHeap())
              + "; lower it, give it as a share such as 25%, or raise -Xmx");
    }
  }

  /**
   * Checks the sum of the reserves that were set.
   *
   * @throws IllegalArgumentException if it is more than half of the budget
   */
  public static void requireRoomForReserves(long reserves, long budget) {
    if (reserves > budget / 2) {
      throw new IllegalArgumentException(
          "the caches' reserves add up to "
              + describeBytes(reserves)
              + ", more than half of the shared budget of "
              + describeBytes(budget)
              + "; lower them, raise the budget, or give a cache a budget of its own");
    }
  }

  public static IllegalArgumentException tooSmall(long bytes) {
    return new IllegalArgumentException(
        "a budget of "
            + describeBytes(bytes)
            + " is too small to work; give at least "
            + describeBytes(MIN_BYTES));
  }

  /** Returns a size as people read it, such as {@code 64 MB} or {@code 1.5 GB}. */
  public static String describeBytes(long bytes) {
    if (bytes < 1024) {
      return bytes + (bytes == 1 ? " byte" : " bytes");
    }
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    long tenths = Math.round(10.0 * bytes / (1L << (10 * power)));
    String fraction = tenths % 10 == 0 ? "" : "." + tenths % 10;
    return tenths / 10 + fraction + " " + "KMGTPE".charAt(power - 1) + "B";
  }

  public static long maxHeap() {
    return Runtime.getRuntime().maxMemory();
  }
}
