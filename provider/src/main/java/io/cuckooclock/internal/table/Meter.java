package io.cuckooclock.internal.table;

import io.cuckooclock.internal.eviction.HeapSizes;
import java.util.function.LongConsumer;

/** Turns changes in a table's structure into bytes, and reports them. */
record Meter(HeapSizes sizes, LongConsumer growth) {
  /** A length of 0 stands for the shared empty array. */
  void bucketsResized(int from, int to) {
    growth.accept(bucketBytes(to) - bucketBytes(from));
  }

  /** Charges a map's tree node and two of its slots, which take about as much as 14 references. */
  void overflowChanged(int entries) {
    growth.accept(entries * sizes.array(Object.class, 14));
  }

  private long bucketBytes(int length) {
    return length == 0 ? 0 : sizes.array(Entry.class, length);
  }
}
