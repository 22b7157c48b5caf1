package io.cuckooclock.internal.table;

/**
 * Tells when equal hashes prove equal keys, as they do among database ids. A lookup then need not
 * touch the stored key, which in a large cache is one of its three misses in the processor's cache.
 *
 * <p>A set of kinds is an {@code int} of bits.
 */
final class KeyKinds {
  private static final int INTEGER = 1;

  /** From 0 to 2^32 - 1, where no two have the same hash code. */
  private static final int SMALL_LONG = 2;

  private static final int OTHER = 4;

  private KeyKinds() {}

  static int of(Object key) {
    if (key instanceof Long id) {
      return id >>> Integer.SIZE == 0 ? SMALL_LONG : OTHER;
    }
    return key instanceof Integer ? INTEGER : OTHER;
  }

  /** Whether this key equals any key of these kinds that has its hash. */
  static boolean hashDecides(int storedKinds, Object key) {
    return storedKinds < OTHER && storedKinds == of(key);
  }
}
