package io.cuckooclock.benchmarks.speed.jmh;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The keys that a workload asks for, drawn ahead of time and the same for every provider.
 *
 * <p>Keys are made from consecutive ids, with the popular ones scattered among the rest. Each
 * request has a key of its own, as in an application, so that no cache can skip {@code equals} by
 * comparing references.
 */
@State(Scope.Benchmark)
public class Requests {
  static final int KEYS = 32_768;

  private static final int CHURN_KEYS = 32 * KEYS;
  private static final int MOST_REQUESTS = 1 << 21;

  /** Above the range in which {@link Long#valueOf} shares its instances. */
  static final long FIRST_ID = 1_000;

  /** A prime above every count of keys, so multiplying by it permutes the ranks. */
  private static final long SCATTER = 2_654_435_761L;

  @Param({"GET"})
  public Workload workload;

  @Param({"IDS"})
  public KeyKind keyKind = KeyKind.IDS;

  /** If positive, this many equally popular keys replace the Zipf distribution. */
  @Param({"0"})
  public int uniformKeys;

  /** Its length is a power of two. */
  Object[] keys;

  @Setup
  public void draw() {
    var random = new SplittableRandom(1);
    int distinct = workload == Workload.CHURN ? CHURN_KEYS : storedKeys();
    IntSupplier ranks = uniformKeys > 0 ? () -> random.nextInt(distinct) : zipf(distinct, random);
    keys = new Object[uniformKeys > 0 ? MOST_REQUESTS : Math.min(4 * distinct, MOST_REQUESTS)];
    Arrays.setAll(keys, unused -> keyKind.create(FIRST_ID + ranks.getAsInt() * SCATTER % distinct));
  }

  int capacity() {
    return 2 * storedKeys();
  }

  /** Visits the keys that are stored before the timing starts, each with its id. */
  void forEachStoredKey(ObjLongConsumer<Object> action) {
    int count = workload.evicts() ? capacity() : storedKeys();
    LongStream.range(FIRST_ID, FIRST_ID + count)
        .forEach(id -> action.accept(keyKind.create(id), id));
  }

  private int storedKeys() {
    return uniformKeys > 0 ? uniformKeys : KEYS;
  }

  /** Draws rank r, counted from 0, with a probability proportional to 1 / (r + 1). */
  private static IntSupplier zipf(int ranks, SplittableRandom random) {
    double[] cumulative = new double[ranks];
    Arrays.setAll(cumulative, rank -> 1.0 / (rank + 1) + (rank == 0 ? 0 : cumulative[rank - 1]));
    return () -> {
      int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[ranks - 1]));
      return found < 0 ? -found - 1 : found;
    };
  }
}
