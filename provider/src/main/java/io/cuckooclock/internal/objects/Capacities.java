package io.cuckooclock.internal.objects;

/**
 * The capacity that a JDK collection reaches when it is created empty and filled one element at a
 * time. The weigher cannot see capacities and assumes these; the copier gives them to its copies,
 * so that for a cache that stores by value the assumption is true.
 */
public final class Capacities {
  private static final int LARGEST_TABLE = 1 << 30;

  private Capacities() {}

  /** Of an {@code ArrayList}. */
  public static int arrayList(int size) {
    long capacity = size == 0 ? 0 : 10;
    while (capacity < size) {
      capacity += capacity >> 1;
    }
    return clamp(capacity, size);
  }

  /** Of a {@code Vector}. */
  public static int vector(int size) {
    long capacity = 10;
    while (capacity < size) {
      capacity *= 2;
    }
    return clamp(capacity, size);
  }

  /** Of an {@code ArrayDeque}, which always keeps a slot free. */
  public static int arrayDeque(int size) {
    return queue(17, size + 1);
  }

  /** Of a {@code PriorityQueue} or a {@code PriorityBlockingQueue}. */
  public static int priorityQueue(int size) {
    return queue(11, size);
  }

  /** The buckets of a {@code HashMap}, which grows once it is more than three quarters full. */
  public static int hashMap(int size) {
    int buckets = 16;
    while (size > buckets - buckets / 4 && buckets < LARGEST_TABLE) {
      buckets *= 2;
    }
    return buckets;
  }

  /** The buckets of a {@code ConcurrentHashMap}, which grows one entry sooner. */
  public static int concurrentHashMap(int size) {
    return hashMap(size + 1);
  }

  /** The buckets of a {@code Hashtable}. */
  public static int hashtable(int size) {
    long buckets = 11;
    while (size > buckets * 3 / 4) {
      buckets = buckets * 2 + 1;
    }
    return clamp(buckets, size);
  }

  /** The slots of an {@code IdentityHashMap}: two for each entry that it has room for. */
  public static int identityHashMap(int size) {
    int slots = 64;
    while (3L * size > slots && slots < LARGEST_TABLE) {
      slots *= 2;
    }
    return slots;
  }

  private static int queue(int initial, int needed) {
    long capacity = initial;
    while (capacity < needed) {
      capacity += capacity < 64 ? capacity + 2 : capacity >> 1;
    }
    return clamp(capacity, needed);
  }

  private static int clamp(long capacity, int size) {
    return capacity > LARGEST_TABLE ? size : (int) capacity;
  }
}
