package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Descriptions;

/**
 * Measures the heap that a key and a value hold together. Thread-safe.
 *
 * <p>Each class gets a {@link TypeSizer} once, which charges an instance and names what it refers
 * to; a {@link SizeWalk} follows those references without recursion, and counts each object once.
 * Weighing changes nothing in the value, and calls none of the application's code but the
 * serialization hooks of a class that it cannot read, and the key's {@code hashCode}.
 *
 * <p>Constants are left out, and so is what {@link Sightings} finds other entries to have too.
 */
public final class GraphWeigher {
  private final TypeSizers sizers;
  private final Sightings sightings = new Sightings(12);

  /** Creates a weigher. It learns about each class that it meets, so share it. */
  public GraphWeigher(Descriptions descriptions) {
    sizers = new TypeSizers(descriptions);
  }

  /** Returns a detector for one cache, which its warning calls by this description. */
  public SharingDetector detectorFor(String cache, boolean byValue) {
    return new SharingDetector(sizers, sightings, cache, byValue);
  }

  /** Returns the bytes held, or some number above {@code limit} as soon as they pass it. */
  @SuppressWarnings("ReferenceEquality") // one object that is both key and value counts once
  public long weigh(Object key, Object value, long limit) {
    long keyBytes = Leaves.weigh(key);
    long valueBytes = key == value ? 0 : Leaves.weigh(value);
    if (keyBytes != Leaves.NOT_A_LEAF && valueBytes != Leaves.NOT_A_LEAF) {
      return keyBytes + valueBytes;
    }
    SizeWalk walk = new SizeWalk(sizers, sightings, key, limit, null);
    walk.add(key);
    walk.add(value);
    return walk.total();
  }
}
