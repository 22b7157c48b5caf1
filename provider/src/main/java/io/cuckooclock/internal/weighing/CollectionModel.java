package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Capacities;
import io.cuckooclock.internal.objects.Contents;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.SerialView;
import io.cuckooclock.internal.objects.Views;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The arrays and nodes behind the JDK's collections, worked out from their sizes. The wrappers of
 * {@code Collections} have no model on purpose: any call on one reaches what it wraps, which may be
 * a lazy collection.
 */
enum CollectionModel implements TypeSizer {
  INLINE,
  EXACT_ARRAY,
  IMMUTABLE_SET,
  IMMUTABLE_MAP,
  ARRAY_LIST,
  VECTOR,
  COPY_ON_WRITE_LIST,
  COPY_ON_WRITE_SET,
  ARRAY_DEQUE,
  PRIORITY_QUEUE,
  LINKED_LIST,
  CONCURRENT_QUEUE,
  CONCURRENT_DEQUE,
  ARRAY_BLOCKING_QUEUE,
  LINKED_BLOCKING_QUEUE,
  LINKED_BLOCKING_DEQUE,
  PRIORITY_BLOCKING_QUEUE,
  HASH_MAP,
  HASH_SET,
  LINKED_HASH_MAP,
  LINKED_HASH_SET,
  CONCURRENT_HASH_MAP,
  AROUND_CONCURRENT_HASH_MAP,
  HASHTABLE,
  IDENTITY_HASH_MAP,
  WEAK_HASH_MAP,
  TREE_MAP,
  TREE_SET,
  SKIP_LIST_MAP,
  SKIP_LIST_SET,
  ENUM_MAP;

  /** A collection that another thread keeps changing is charged for what these many reads saw. */
  private static final int READS = 3;

  private static final Layout LAYOUT = Layout.current();
  private static final long TWO_LINKS = LAYOUT.instanceSize(2, 0);
  private static final long THREE_LINKS = LAYOUT.instanceSize(3, 0);
  private static final long HASH_NODE = LAYOUT.instanceSize(3, Integer.BYTES);
  private static final long LINKED_NODE = LAYOUT.instanceSize(5, Integer.BYTES);
  private static final long WEAK_NODE = LAYOUT.instanceSize(6, Integer.BYTES);
  private static final long TREE_NODE = LAYOUT.instanceSize(5, 1);
  private static final long MONITOR = LAYOUT.instanceSize(0, 0);
  private static final long LOCK = LAYOUT.instanceSize(1, 0) + LAYOUT.instanceSize(3, 4);
  private static final long CONDITION = LAYOUT.instanceSize(3, 0);
  private static final long COUNTER = LAYOUT.instanceSize(0, Integer.BYTES);
  private static final long ADDER = LAYOUT.instanceSize(1, Long.BYTES + Integer.BYTES);

  // What a set holds to do its work.
  private static final long INNER_HASH_MAP = LAYOUT.instanceSize(HashMap.class);
  private static final long INNER_LINKED_MAP = LAYOUT.instanceSize(LinkedHashMap.class);
  private static final long INNER_TREE_MAP = LAYOUT.instanceSize(TreeMap.class);
  private static final long INNER_CONCURRENT_MAP = LAYOUT.instanceSize(ConcurrentHashMap.class);
  private static final long INNER_SKIP_LIST = LAYOUT.instanceSize(ConcurrentSkipListMap.class);
  private static final long INNER_COPY_ON_WRITE = LAYOUT.instanceSize(CopyOnWriteArrayList.class);

  static @Nullable CollectionModel of(Class<?> type) {
    return switch (type.getName()) {
      case "java.util.ImmutableCollections$List12",
          "java.util.ImmutableCollections$Set12",
          "java.util.ImmutableCollections$Map1",
          "java.util.Collections$SingletonList",
          "java.util.Collections$SingletonSet",
          "java.util.Collections$SingletonMap",
          "java.util.stream.Collectors$Partition" ->
          INLINE;
      case "java.util.ImmutableCollections$ListN", "java.util.Arrays$ArrayList" -> EXACT_ARRAY;
      // A view is charged for what it shows, though it keeps all of its source alive.
      case "java.util.AbstractList$RandomAccessSubList",
          "java.util.AbstractList$SubList",
          "java.util.ImmutableCollections$SubList",
          "java.util.ImmutableCollections$MapN$1" ->
          EXACT_ARRAY;
      case "java.util.HashMap$KeySet", "java.util.HashMap$Values" -> HASH_SET;
      case "java.util.LinkedHashMap$LinkedKeySet", "java.util.LinkedHashMap$LinkedValues" ->
          LINKED_HASH_SET;
      case "java.util.TreeMap$KeySet", "java.util.TreeMap$Values" -> TREE_SET;
      case "java.util.ImmutableCollections$SetN" -> IMMUTABLE_SET;
      case "java.util.ImmutableCollections$MapN" -> IMMUTABLE_MAP;
      case "java.util.ArrayList" -> ARRAY_LIST;
      case "java.util.Vector" -> VECTOR;
      case "java.util.ArrayDeque" -> ARRAY_DEQUE;
      case "java.util.PriorityQueue" -> PRIORITY_QUEUE;
      case "java.util.LinkedList" -> LINKED_LIST;
      case "java.util.HashMap" -> HASH_MAP;
      case "java.util.HashSet" -> HASH_SET;
      case "java.util.LinkedHashMap" -> LINKED_HASH_MAP;
      case "java.util.LinkedHashSet" -> LINKED_HASH_SET;
      case "java.util.Hashtable" -> HASHTABLE;
      case "java.util.IdentityHashMap" -> IDENTITY_HASH_MAP;
      case "java.util.WeakHashMap" -> WEAK_HASH_MAP;
      case "java.util.TreeMap" -> TREE_MAP;
      case "java.util.TreeSet" -> TREE_SET;
      case "java.util.EnumMap" -> ENUM_MAP;
      case "java.util.Properties", "java.util.concurrent.ConcurrentHashMap$KeySetView" ->
          AROUND_CONCURRENT_HASH_MAP;
      case "java.util.concurrent.ConcurrentHashMap" -> CONCURRENT_HASH_MAP;
      case "java.util.concurrent.ConcurrentSkipListMap" -> SKIP_LIST_MAP;
      case "java.util.concurrent.ConcurrentSkipListSet" -> SKIP_LIST_SET;
      case "java.util.concurrent.CopyOnWriteArrayList" -> COPY_ON_WRITE_LIST;
      case "java.util.concurrent.CopyOnWriteArraySet" -> COPY_ON_WRITE_SET;
      case "java.util.concurrent.ConcurrentLinkedQueue" -> CONCURRENT_QUEUE;
      case "java.util.concurrent.ConcurrentLinkedDeque" -> CONCURRENT_DEQUE;
      case "java.util.concurrent.ArrayBlockingQueue" -> ARRAY_BLOCKING_QUEUE;
      case "java.util.concurrent.LinkedBlockingQueue" -> LINKED_BLOCKING_QUEUE;
      case "java.util.concurrent.LinkedBlockingDeque" -> LINKED_BLOCKING_DEQUE;
      case "java.util.concurrent.PriorityBlockingQueue" -> PRIORITY_BLOCKING_QUEUE;
      default -> Views.isContainer(type) && Views.hasKnownSource(type) ? ofView(type) : null;
    };
  }

  private static CollectionModel ofView(Class<?> view) {
    return Map.class.isAssignableFrom(view) ? LINKED_HASH_MAP : EXACT_ARRAY;
  }

  /** Returns the bytes behind a collection of this size, without itself and its elements. */
  long structure(int size) {
    return switch (this) {
      case INLINE -> 0;
      case EXACT_ARRAY, ENUM_MAP -> array(size);
      case IMMUTABLE_SET -> array(2 * size);
      case IMMUTABLE_MAP -> array(4 * size);
      case ARRAY_LIST -> size == 0 ? 0 : array(Capacities.arrayList(size));
      case VECTOR -> array(Capacities.vector(size));
      case COPY_ON_WRITE_LIST -> MONITOR + array(size);
      case COPY_ON_WRITE_SET -> INNER_COPY_ON_WRITE + COPY_ON_WRITE_LIST.structure(size);
      case ARRAY_DEQUE -> array(Capacities.arrayDeque(size));
      case PRIORITY_QUEUE -> array(Capacities.priorityQueue(size));
      case LINKED_LIST -> size * THREE_LINKS;
      case CONCURRENT_QUEUE -> (size + 1L) * TWO_LINKS;
      case CONCURRENT_DEQUE -> (size + 1L) * THREE_LINKS;
      case ARRAY_BLOCKING_QUEUE -> LOCK + 2 * CONDITION + array(size);
      case LINKED_BLOCKING_QUEUE -> COUNTER + 2 * (LOCK + CONDITION) + (size + 1L) * TWO_LINKS;
      case LINKED_BLOCKING_DEQUE -> LOCK + 2 * CONDITION + size * THREE_LINKS;
      case PRIORITY_BLOCKING_QUEUE -> LOCK + CONDITION + PRIORITY_QUEUE.structure(size);
      case HASH_MAP -> hashed(size, Capacities.hashMap(size), HASH_NODE);
      case HASH_SET -> INNER_HASH_MAP + HASH_MAP.structure(size);
      case LINKED_HASH_MAP -> hashed(size, Capacities.hashMap(size), LINKED_NODE);
      case LINKED_HASH_SET -> INNER_LINKED_MAP + LINKED_HASH_MAP.structure(size);
      case CONCURRENT_HASH_MAP -> hashed(size, Capacities.concurrentHashMap(size), HASH_NODE);
      case AROUND_CONCURRENT_HASH_MAP -> INNER_CONCURRENT_MAP + CONCURRENT_HASH_MAP.structure(size);
      case HASHTABLE -> array(Capacities.hashtable(size)) + size * HASH_NODE;
      case IDENTITY_HASH_MAP -> array(Capacities.identityHashMap(size));
      case WEAK_HASH_MAP -> LOCK + array(Capacities.hashMap(size)) + size * WEAK_NODE;
      case TREE_MAP -> size * TREE_NODE;
      case TREE_SET -> INNER_TREE_MAP + TREE_MAP.structure(size);
      // A node for each entry and the head, and on average an index for every second one.
      case SKIP_LIST_MAP -> size == 0 ? 0 : ADDER + (size + size / 2 + 2L) * THREE_LINKS;
      case SKIP_LIST_SET -> INNER_SKIP_LIST + SKIP_LIST_MAP.structure(size);
    };
  }

  @Override
  public void weigh(Object container, SizeWalk walk) {
    long charged = 0;
    for (int read = 0; read < READS; read++) {
      try {
        // The structure comes first, so that a collection too large for the limit is never read.
        long structure = structure(slots(container));
        walk.charge(structure - charged);
        charged = structure;
        if (!walk.isPastLimit()) {
          addContents(container, walk);
        }
        return;
      } catch (RuntimeException changedMeanwhile) {
        // What has been added stays, and is not counted again.
      }
    }
  }

  private static void addContents(Object container, SizeWalk walk) {
    walk.add(Contents.comparator(container));
    if (container.getClass() == Properties.class) {
      // Only serialization shows its defaults, and that leaves a view behind in its map.
      walk.addAll(SerialView.of(container).referents().toArray());
      walk.charge(LAYOUT.instanceSize(1, 0));
    } else if (container instanceof Map<?, ?> map) {
      Contents.forEach(
          map,
          (key, value) -> {
            walk.addName(key);
            walk.add(value);
          });
    } else {
      walk.addAll(Contents.of((Collection<?>) container));
    }
  }

  private static int slots(Object container) {
    if (container instanceof EnumMap<?, ?> map && !map.isEmpty()) {
      Enum<?> anyKey = map.clone().keySet().iterator().next();
      return anyKey.getDeclaringClass().getEnumConstants().length;
    } else if (container instanceof ArrayBlockingQueue<?> queue) {
      return queue.size() + queue.remainingCapacity();
    }
    int size = container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
    return Math.max(0, size); // threads that race on a collection can leave it any size
  }

  /** These maps allocate their table with their first entry. */
  private static long hashed(int size, int buckets, long node) {
    return size == 0 ? 0 : array(buckets) + size * node;
  }

  private static long array(int length) {
    return LAYOUT.arraySize(Object.class, length);
  }
}
