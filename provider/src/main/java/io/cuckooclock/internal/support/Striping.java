package io.cuckooclock.internal.support;

/** Spreads threads over the stripes of a striped structure. */
public final class Striping {
  /** Two for each processor, so that running threads seldom share one; a power of two. */
  public static final int STRIPES =
      Math.min(
          64, Math.max(8, 2 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors())));

  private Striping() {}

  public static int ofCurrentThread() {
    return (int) Thread.currentThread().getId() & (STRIPES - 1);
  }
}
