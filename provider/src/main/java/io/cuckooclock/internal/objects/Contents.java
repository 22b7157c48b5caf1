package io.cuckooclock.internal.objects;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JDK's collections without changing them. Their iterators will not do: most maps, and
 * the sets built on them, create a view for the first iterator and keep it.
 */
public final class Contents {
  private Contents() {}

  /** Returns the elements in iteration order, in a new {@code Object[]}. */
  public static @Nullable Object[] of(Collection<?> collection) {
    if (collection instanceof SortedSet) {
      List<Object> elements = new ArrayList<>();
      collection.spliterator().forEachRemaining(elements::add);
      return elements.toArray();
    }
    return collection.toArray();
  }

  /** Returns each key followed by its value, in iteration order. */
  public static @Nullable Object[] of(Map<?, ?> map) {
    List<@Nullable Object> pairs = new ArrayList<>(2 * map.size());
    forEach(
        map,
        (key, value) -> {
          pairs.add(key);
          pairs.add(value);
        });
    return pairs.toArray();
  }

  /** Returns all that an instance of an {@link Treatment#UNMODIFIABLE} class was built from. */
  public static @Nullable Object[] ofUnmodifiable(Object container, Description description) {
    Method method = description.contentMethod();
    if (method != null) {
      try {
        return new Object[] {method.invoke(container)};
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(method + " failed", e);
      }
    }
    @Nullable Object[] contents;
    if (container instanceof Map<?, ?> map) {
      contents = of(map);
    } else if (container instanceof Collection<?> collection) {
      contents = of(collection);
    } else if (container instanceof Map.Entry<?, ?> entry) {
      contents = new Object[] {entry.getKey(), entry.getValue()};
    } else {
      contents =
          description.references().stream().map(f -> Description.read(f, container)).toArray();
    }
    Comparator<?> comparator = comparator(container);
    if (comparator != null) {
      contents = Arrays.copyOf(contents, contents.length + 1);
      contents[contents.length - 1] = comparator;
    }
    return contents;
  }

  /** Returns the comparator of a sorted collection, map or queue that has one. */
  public static @Nullable Comparator<?> comparator(Object container) {
    if (container instanceof SortedMap<?, ?> map) {
      return map.comparator();
    } else if (container instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (container instanceof PriorityQueue<?> queue) {
      return queue.comparator();
    }
    return container instanceof PriorityBlockingQueue<?> queue ? queue.comparator() : null;
  }

  /** Passes each key and its value to the action. */
  public static void forEach(Map<?, ?> map, BiConsumer<@Nullable Object, @Nullable Object> action) {
    Map<?, ?> source = map instanceof EnumMap<?, ?> viewKeeper ? viewKeeper.clone() : map;
    source.forEach(action);
  }
}
