package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Descriptions;

/**
 * Measures the heap that a key and a value hold together. Thread-safe.
 *
 * <p>Each class gets a {@link Scale} once, which charges an instance and names what it refers to; a
 * {@link Tally} follows those references without recursion, and counts each object once. Weighing
 * changes nothing in the value, and calls none of the application's code but the serialization
 * hooks of a class that it cannot read.
 */
public final class GraphWeigher {
  private final Scales scales;

  /** Creates a weigher. It learns about each class that it meets, so share it. */
  public GraphWeigher(Descriptions descriptions) {
    scales = new Scales(descriptions);
  }

  /** Returns the bytes held, or some number above {@code limit} as soon as they pass it. */
  @SuppressWarnings("ReferenceEquality") // one object that is both key and value counts once
  public long weigh(Object key, Object value, long limit) {
    long keyBytes = Leaves.weigh(key);
    long valueBytes = key == value ? 0 : Leaves.weigh(value);
    if (keyBytes != Leaves.NOT_A_LEAF && valueBytes != Leaves.NOT_A_LEAF) {
      return keyBytes + valueBytes;
    }
    Tally tally = new Tally(scales, limit);
    tally.add(key);
    tally.add(value);
    return tally.total();
  }
}
