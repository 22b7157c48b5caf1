package io.cuckooclock.internal.objects;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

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
  private static final int FRONT = 1024;

  private final Map<Class<?>, T> lasting = new ConcurrentHashMap<>();

  /** In front of the map, whose call of {@code hashCode} the JIT cannot inline. Racy. */
  private final @Nullable Slot[] front = new Slot[FRONT];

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
  @SuppressWarnings("unchecked") // a slot holds what compute returned
  public final T get(Class<?> type) {
    Slot slot = front[type.hashCode() & (FRONT - 1)];
    return slot != null && slot.type == type ? (T) slot.value : find(type);
  }

  private T find(Class<?> type) {
    T known = lasting.get(type);
    if (known == null) {
      if (!outlivesUs(type.getClassLoader())) {
        return unloadable.get(type);
      }
      T computed = compute(type);
      T raced = lasting.putIfAbsent(type, computed);
      known = raced != null ? raced : computed;
    }
    // The first class keeps a slot, or two that collide would write it all the time.
    int index = type.hashCode() & (FRONT - 1);
    if (front[index] == null) {
      front[index] = new Slot(type, known);
    }
    return known;
  }

  private record Slot(Class<?> type, Object value) {}

  private static boolean outlivesUs(ClassLoader loader) {
    ClassLoader ancestor = ClassCache.class.getClassLoader();
    while (ancestor != null && ancestor != loader) {
      ancestor = ancestor.getParent();
    }
    return ancestor == loader;
  }
}
