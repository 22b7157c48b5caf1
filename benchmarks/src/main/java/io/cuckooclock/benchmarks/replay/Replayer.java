package io.cuckooclock.benchmarks.replay;

import io.cuckooclock.benchmarks.jvm.LiveHeap;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.lang.ref.Reference;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import javax.cache.Cache;

/** Plays a trace through JCache on one thread: a get, and after a miss a put of the size. */
final class Replayer {
  private static final int REQUESTS_PER_REPORT = 1 << 18;
  private static final int ENTRIES_TO_WEIGH = 50_000;

  private final Trace trace;
  private final int defaultSize;
  private final DoubleConsumer progress;
  private final Integer[] keys;

  /** The shares of the requests, and of the requested bytes, that hit. */
  record HitRates(double requests, double bytes) {
    static final HitRates UNKNOWN = new HitRates(Double.NaN, Double.NaN);
  }

  /** Tells {@code progress} now and then which share of a run is done. */
  Replayer(Trace trace, int defaultSize, DoubleConsumer progress) {
    this.trace = trace;
    this.defaultSize = defaultSize;
    this.progress = progress;
    keys = boxed(trace.distinctKeys());
  }

  int size(int request) {
    return trace.size(request, defaultSize);
  }

  boolean hasOneSize() {
    return IntStream.range(0, trace.length()).allMatch(request -> size(request) == size(0));
  }

  HitRates byEntries(Contender contender, long entries) {
    return play(contender.create(spec().entries(entries)));
  }

  /**
   * Replays with a limit in bytes.
   *
   * @param surcharge added to the size of every entry
   */
  HitRates byBytes(Contender contender, long bytes, int surcharge) {
    if (contender.takesWeights()) {
      var spec =
          spec()
              .bytes(bytes)
              .weigher((key, size) -> (int) Math.min(Integer.MAX_VALUE, (long) size + surcharge));
      return play(contender.create(spec));
    }
    long entries = bytes / Math.max(1, (long) size(0) + surcharge);
    return hasOneSize() && entries > 0 ? byEntries(contender, entries) : HitRates.UNKNOWN;
  }

  /** Measures the heap that a full, evicting cache holds for each entry, beyond key and value. */
  static int bookkeepingBytes(Contender contender) {
    Integer[] keys = boxed(3 * ENTRIES_TO_WEIGH);
    Cache<Integer, Integer> cache = contender.create(spec().entries(ENTRIES_TO_WEIGH));
    try {
      // What a provider loads on first use belongs to no entry.
      cache.put(keys[0], keys[0]);
      long before = LiveHeap.bytes();
      for (Integer key : keys) {
        cache.put(key, key);
      }
      return (int) Math.max(0, (LiveHeap.bytes() - before) / ENTRIES_TO_WEIGH);
    } finally {
      Reference.reachabilityFence(keys);
      Provider.destroy(cache);
    }
  }

  private HitRates play(Cache<Integer, Integer> cache) {
    long hits = 0;
    long hitBytes = 0;
    long bytes = 0;
    try {
      for (int request = 0; request < trace.length(); request++) {
        if (request % REQUESTS_PER_REPORT == 0) {
          progress.accept(request / (double) trace.length());
        }
        Integer key = keys[trace.key(request)];
        int size = size(request);
        bytes += size;
        if (cache.get(key) == null) {
          cache.put(key, size);
        } else {
          hits++;
          hitBytes += size;
        }
      }
    } finally {
      Provider.destroy(cache);
    }
    return new HitRates(hits / (double) trace.length(), hitBytes / (double) bytes);
  }

  private static CacheSpec<Integer, Integer> spec() {
    return CacheSpec.of(Integer.class, Integer.class);
  }

  private static Integer[] boxed(int count) {
    return IntStream.range(0, count).boxed().toArray(Integer[]::new);
  }
}
