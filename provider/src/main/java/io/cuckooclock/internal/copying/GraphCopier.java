package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Descriptions;

/**
 * Copies keys and values so that the copy shares nothing mutable with the original. Thread-safe.
 *
 * <p>Each class gets a {@link TypeCopier} once, which keeps an instance as it is, or takes it apart
 * and builds another, or leaves it to serialization. A {@link CopyWalk} applies the copiers to a
 * graph. But for the JDK's views, a copy's classes are the very classes of the original, whichever
 * loader defined them.
 */
public final class GraphCopier {
  /** Lets a copy be of any size. */
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private final TypeCopiers copiers;

  /** Creates a copier. It learns about each class that it meets, so share it. */
  public GraphCopier(Descriptions descriptions) {
    this(new TypeCopiers(descriptions));
  }

  GraphCopier(TypeCopiers copiers) {
    this.copiers = copiers;
  }

  /** Returns a copier for the values of one cache, which its warning calls by this description. */
  public ValueCopier forValuesOf(String cache) {
    return new ValueCopier(copiers, cache);
  }

  /**
   * Returns a copy of the value, or the value itself if nothing in it can change.
   *
   * @throws CopyException if some part of it cannot be copied
   */
  @SuppressWarnings("unchecked") // the same class, or what its readResolve chose to stand for it
  public <T> T copy(T value) {
    return TypeCopiers.isCommon(value.getClass()) ? value : (T) copy(copiers, value);
  }

  static Object copy(TypeCopiers copiers, Object value) {
    TypeCopier copier = copiers.of(value, TypeCopier.KEPT);
    if (copier == TypeCopier.KEPT) {
      return value;
    }
    Object copy = new FastPath(copiers, NO_LIMIT).copy(value, copier);
    return copy != null ? copy : new Plan(copiers, NO_LIMIT).run(value, copier).result();
  }

  /**
   * Returns a copy of the key that equals it.
   *
   * @throws CopyException if there is no such copy
   */
  @SuppressWarnings("ReferenceEquality") // a key that is kept needs no check
  public <T> T copyKey(T key) {
    T copy = copy(key);
    if (copy != key && !(key.equals(copy) && key.hashCode() == copy.hashCode())) {
      throw new CopyException(
          "A key of "
              + key.getClass().getTypeName()
              + " does not equal its copy, so a cache that stores by value could never find it."
              + " Give it equals and hashCode that compare contents (an array has none: use a List"
              + " or a ByteBuffer), or set store-by-value = false for this cache.",
          null);
    }
    return copy;
  }
}
