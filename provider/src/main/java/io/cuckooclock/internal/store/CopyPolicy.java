package io.cuckooclock.internal.store;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.Copier;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.copying.ValueCopier;
import javax.cache.CacheException;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** The border between callers' objects and stored ones: type checks, and copies if by value. */
public final class CopyPolicy<K, V> {
  private final String cache;
  private final Class<K> keyType;
  private final Class<V> valueType;
  private final @Nullable GraphCopier copier;
  private final @Nullable Copier<V> valueCopier;

  /** Null by reference, and where the user's copier replaces it. */
  private final @Nullable ValueCopier values;

  /** By reference, it copies the few values that must never be shared. */
  private @Nullable Copier<V> selectiveCopier;

  /**
   * @param copier null if the cache stores by reference
   */
  CopyPolicy(
      String cache,
      Configuration<K, V> configuration,
      @Nullable GraphCopier copier,
      @Nullable Copier<V> valueCopier) {
    this.cache = cache;
    this.keyType = configuration.getKeyType();
    this.valueType = configuration.getValueType();
    this.copier = copier;
    this.valueCopier = valueCopier;
    this.values = copier == null || valueCopier != null ? null : copier.forValuesOf(cache);
  }

  /** To be called before the cache is published. It has no effect by value. */
  void copyByReferenceWith(Copier<V> selectiveCopier) {
    this.selectiveCopier = selectiveCopier;
  }

  public void checkKey(K key) {
    check(requireNonNull(key, "a key must not be null"), keyType, "keys");
  }

  public void checkValue(V value) {
    check(requireNonNull(value, "a value must not be null"), valueType, "values");
  }

  public K copyKey(K key) {
    return copier == null ? key : copier.copyKey(key);
  }

  /** The only way to a value that may be stored. Null if it would weigh more than the limit. */
  @Nullable V copyIn(V value, long limit) {
    return values == null ? copy(value) : values.copyIn(value, limit);
  }

  /** A caller's copy of a stored value, which is the value itself if it cannot change. */
  public V copyOut(V stored) {
    return values == null ? copy(stored) : values.copyOut(stored);
  }

  /** Copies any value, whether or not it was stored. */
  public V copy(V value) {
    if (copier == null) {
      return selectiveCopier == null ? value : selectiveCopier.copy(value);
    }
    return valueCopier == null ? copier.copy(value) : copyWith(valueCopier, value);
  }

  public @Nullable V copyIfPresent(@Nullable V stored) {
    return stored == null ? null : copyOut(stored);
  }

  private V copyWith(Copier<V> userCopier, V value) {
    try {
      return requireNonNull(userCopier.copy(value), "the copier returned null");
    } catch (CacheException e) {
      throw e;
    } catch (Exception e) {
      throw new CacheException(
          "the copier of " + cache + " failed on a " + value.getClass().getTypeName(), e);
    }
  }

  private void check(Object object, Class<?> type, String role) {
    if (type != Object.class && object.getClass() != type && !type.isInstance(object)) {
      throw new ClassCastException(
          "the %s of %s are of %s, not of %s".formatted(role, cache, type, object.getClass()));
    }
  }
}
