package io.cuckooclock.internal.objects;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One value for each class, kept so that no class loader is pinned.
 *
 * <p>A map pins the loaders of its keys, and a {@link ClassValue} makes each class pin the loader
 * of its value, which is ours. So classes that outlive us anyway, those of our loader and its
 * ancestors, go in a map, and all others in a {@code ClassValue}. A value must not refer to its
 * cache, or the class would keep both for good.
 *
 * @param <T> the type of values
 */
public abstract class ClassCache<T> {
  private final Map<Class<?>, T> lasting = new ConcurrentHashMap<>();
  private final ClassValue<T> unloadable =
      new ClassValue<>() {
        @Override
        protected T computeValue(Class<?> type) {
          return compute(type);
        }
      };

  /** Creates an empty cache. */
  protected ClassCache() {}

  /** Returns the value for a class. Racing threads may each call this; one result is kept. */
  protected abstract T compute(Class<?> type);

  /** Returns the value for a class, computing it on first use. */
  public final T get(Class<?> type) {
    T known = lasting.get(type);
    return known != null ? known : find(type);
  }

  private T find(Class<?> type) {
    if (!outlivesUs(type.getClassLoader())) {
      return unloadable.get(type);
    }
    T computed = compute(type);
    T raced = lasting.putIfAbsent(type, computed);
    return raced != null ? raced : computed;
  }

  private static boolean outlivesUs(ClassLoader loader) {
    ClassLoader ancestor = ClassCache.class.getClassLoader();
    while (ancestor != null && ancestor != loader) {
      ancestor = ancestor.getParent();
    }
    return ancestor == loader;
  }
}
