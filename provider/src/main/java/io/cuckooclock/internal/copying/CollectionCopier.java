package io.cuckooclock.internal.copying;

import static io.cuckooclock.internal.copying.Arrangement.IDENTITY_PAIRS;
import static io.cuckooclock.internal.copying.Arrangement.MAP;
import static io.cuckooclock.internal.copying.Arrangement.SEQUENCE;
import static io.cuckooclock.internal.copying.Arrangement.SET;
import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.objects.Capacities;
import io.cuckooclock.internal.objects.Contents;
import io.cuckooclock.internal.objects.Views;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Copies a modifiable collection or map, by filling an empty one of the usual capacity. */
@SuppressWarnings("JdkObsolete") // a copy has the class of its original
final class CollectionCopier extends TypeCopier {
  private static final float LOAD = 0.75f;

  private final Arrangement arrangement;

  /** From the original and its size. */
  private final BiFunction<Object, Integer, Object> empty;

  /** Set for a sorted collection, whose comparator the empty one needs at once. */
  private final @Nullable TypeCopiers copiers;

  private CollectionCopier(
      Arrangement arrangement,
      BiFunction<Object, Integer, Object> empty,
      @Nullable TypeCopiers copiers) {
    this.arrangement = arrangement;
    this.empty = empty;
    this.copiers = copiers;
  }

  static @Nullable TypeCopier of(Class<?> type, TypeCopiers copiers) {
    return switch ((Views.isContainer(type) ? standInFor(type) : type).getName()) {
      case "java.util.ArrayList" ->
          sized(SEQUENCE, size -> new ArrayList<>(Capacities.arrayList(size)));
      case "java.util.LinkedHashSet" ->
          sized(SET, size -> new LinkedHashSet<>(Capacities.hashMap(size)));
      case "java.util.Arrays$ArrayList" -> new FixedSizeList();
      case "java.util.LinkedList" -> sized(SEQUENCE, size -> new LinkedList<>());
      case "java.util.Vector" -> sized(SEQUENCE, size -> new Vector<>(Capacities.vector(size)));
      case "java.util.ArrayDeque" ->
          sized(SEQUENCE, size -> new ArrayDeque<>(Capacities.arrayDeque(size) - 1));
      case "java.util.HashSet" -> sized(SET, size -> new HashSet<>(Capacities.hashMap(size)));
      case "java.util.HashMap" -> sized(MAP, size -> new HashMap<>(Capacities.hashMap(size)));
      case "java.util.IdentityHashMap" -> sized(IDENTITY_PAIRS, size -> new IdentityHashMap<>());
      case "java.util.LinkedHashMap" ->
          new CollectionCopier(MAP, CollectionCopier::linkedMap, null);
      case "java.util.EnumMap" -> new CollectionCopier(MAP, (map, size) -> enumMap(map), null);
      case "java.util.TreeMap" -> sorted(MAP, TreeMap::new, copiers);
      case "java.util.TreeSet" -> sorted(SET, TreeSet::new, copiers);
      case "java.util.PriorityQueue" -> sorted(SET, PriorityQueue::new, copiers);
      case "java.util.concurrent.ConcurrentSkipListMap" ->
          sorted(MAP, ConcurrentSkipListMap::new, copiers);
      case "java.util.concurrent.ConcurrentSkipListSet" ->
          sorted(SET, ConcurrentSkipListSet::new, copiers);
      case "java.util.concurrent.ConcurrentHashMap" ->
          sized(MAP, size -> new ConcurrentHashMap<>(Math.max(size, 8)));
      case "java.util.concurrent.ConcurrentLinkedQueue" ->
          sized(SEQUENCE, size -> new ConcurrentLinkedQueue<>());
      case "java.util.concurrent.CopyOnWriteArrayList" ->
          sized(SEQUENCE, size -> new CopyOnWriteArrayList<>());
      default -> null;
    };
  }

  /** Returns the plain collection that has all of a view's interfaces, and keeps its order. */
  private static Class<?> standInFor(Class<?> view) {
    if (Map.class.isAssignableFrom(view)) {
      return SortedMap.class.isAssignableFrom(view) ? TreeMap.class : LinkedHashMap.class;
    } else if (Set.class.isAssignableFrom(view)) {
      return SortedSet.class.isAssignableFrom(view) ? TreeSet.class : LinkedHashSet.class;
    }
    return Deque.class.isAssignableFrom(view) ? LinkedList.class : ArrayList.class;
  }

  private static TypeCopier sized(Arrangement arrangement, IntFunction<Object> empty) {
    return new CollectionCopier(arrangement, (original, size) -> empty.apply(size), null);
  }

  private static TypeCopier sorted(
      Arrangement arrangement,
      Function<@Nullable Comparator<?>, Object> empty,
      TypeCopiers copiers) {
    return new CollectionCopier(
        arrangement, (original, size) -> empty.apply(Contents.comparator(original)), copiers);
  }

  private static Object linkedMap(Object original, int size) {
    boolean accessOrder = original instanceof LinkedHashMap && isInAccessOrder(original);
    return new LinkedHashMap<>(Capacities.hashMap(size), LOAD, accessOrder);
  }

  /** It shows only in how a clone of the map behaves. */
  @SuppressWarnings("unchecked") // the emptied clone holds anything
  private static boolean isInAccessOrder(Object linkedMap) {
    Map<Object, Object> probe = (Map<Object, Object>) ((HashMap<?, ?>) linkedMap).clone();
    probe.clear();
    probe.put(0, 0);
    probe.put(1, 1);
    probe.put(0, 0);
    return probe.keySet().iterator().next().equals(1);
  }

  private static Object enumMap(Object original) {
    EnumMap<?, ?> empty = ((EnumMap<?, ?>) original).clone();
    empty.clear();
    return empty;
  }

  @Override
  @Nullable Object @Nullable [] parts(Object original) {
    if (copiers != null) {
      Comparator<?> comparator = Contents.comparator(original);
      if (comparator != null && copiers.of(comparator, this) != KEPT) {
        return null;
      }
    }
    return arrangement.contents(original);
  }

  @Override
  Object shell(Object original, @Nullable Object[] parts) {
    return empty.apply(original, arrangement.isPaired() ? parts.length / 2 : parts.length);
  }

  @Override
  @SuppressWarnings("unchecked") // the shell holds whatever its original does
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    Object copy = requireNonNull(shell);
    if (arrangement.isPaired()) {
      Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) copy;
      for (int i = 0; i < parts.length; i += 2) {
        map.put(parts[i], parts[i + 1]);
      }
    } else if (copy instanceof CopyOnWriteArrayList<?>) {
      ((Collection<@Nullable Object>) copy).addAll(Arrays.asList(parts)); // one array, not many
    } else {
      Collections.addAll((Collection<@Nullable Object>) copy, parts);
    }
    return copy;
  }

  @Override
  long leastBytes(Object original) {
    return instanceBytes + slotBytes(original);
  }

  /** A hit is not weighed, so the commonest two can be clones, whatever capacity those have. */
  @Override
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // a clone holds whatever its original does
  Object copyTree(Object original, TypeCopiers copiers, int depth) {
    if (original.getClass() == ArrayList.class) {
      var copy = (ArrayList<@Nullable Object>) ((ArrayList<?>) original).clone();
      for (int i = 0; depth > 1 && i < copy.size(); i++) {
        Object element = copy.get(i);
        Object elementCopy = element == null ? null : copiers.copyTree(element, this, depth - 1);
        if (elementCopy != element) {
          copy.set(i, elementCopy);
        }
      }
      return copy;
    } else if (original.getClass() == LinkedHashMap.class) {
      var copy = (Map<@Nullable Object, @Nullable Object>) ((HashMap<?, ?>) original).clone();
      if (depth == 1) {
        return copy;
      }
      copy.replaceAll(
          (key, value) -> {
            if (key != null && copiers.copyTree(key, this, depth - 1) != key) {
              throw new Abort.Restart();
            }
            return value == null ? null : copiers.copyTree(value, this, depth - 1);
          });
      return copy;
    }
    return super.copyTree(original, copiers, depth);
  }

  @Override
  boolean addsNothing(Object copy, @Nullable Object[] parts) {
    return true;
  }

  @Override
  boolean inspects(int part) {
    return arrangement.inspects(part);
  }

  @Override
  String step(int part) {
    return arrangement.step(part);
  }

  /** The list of {@code Arrays.asList} is a view, here of the parts themselves. */
  private static final class FixedSizeList extends TypeCopier {
    @Override
    long leastBytes(Object original) {
      return instanceBytes + slotBytes(original);
    }

    @Override
    @Nullable Object[] parts(Object original) {
      return SEQUENCE.contents(original);
    }

    @Override
    Object shell(Object original, @Nullable Object[] parts) {
      return Arrays.asList(parts);
    }

    @Override
    Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
      return requireNonNull(shell);
    }
  }
}
