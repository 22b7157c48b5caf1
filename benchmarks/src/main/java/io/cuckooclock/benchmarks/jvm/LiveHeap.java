package io.cuckooclock.benchmarks.jvm;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** The bytes that survive a full collection. */
public final class LiveHeap {
  /** Makes the figure exact: no regions to round up to, and no dead objects left as padding. */
  public static final List<String> JVM_OPTIONS =
      List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:SoftRefLRUPolicyMSPerMB=0");

  /** Looked up before the first collection, so that every figure includes them. */
  private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans();

  private static final int MOST_COLLECTIONS = 5;
  private static final long SETTLED_BYTES = 4096;

  private LiveHeap() {}

  /**
   * Collects until the heap stops shrinking. Keep what is measured reachable until this returns,
   * with {@link java.lang.ref.Reference#reachabilityFence}.
   */
  public static long bytes() {
    long least = collect();
    for (int i = 1; i < MOST_COLLECTIONS; i++) {
      long previous = least;
      least = Math.min(least, collect());
      if (previous - least < SETTLED_BYTES) {
        break;
      }
    }
    return least;
  }

  private static long collect() {
    System.gc();
    long used = 0;
    for (MemoryPoolMXBean pool : POOLS) {
      if (pool.getType() == MemoryType.HEAP) {
        used += pool.getCollectionUsage().getUsed();
      }
    }
    return used;
  }
}
