package io.cuckooclock.benchmarks.speed.probes;

import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.jvm.LiveHeap;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;
import javax.cache.Cache;

/** The live heap per entry of a full and evicting cache, beyond its keys and values. */
public final class Footprint {
  /** Enough evictions for a policy's history to reach its lasting size. */
  private static final int KEYS_PER_ENTRY = 3;

  private Footprint() {}

  /** Takes the provider, the number of entries and whether they have a lifetime. */
  public static void main(String[] args) {
    Provider provider = Provider.valueOf(args[0]);
    int entries = Integer.parseInt(args[1]);
    var spec = CacheSpec.of(Long.class, Long.class).evictOnCaller();
    if (Boolean.parseBoolean(args[2])) {
      spec.expireAfterWrite(Duration.ofHours(1));
    }
    Long[] keys = LongStream.range(0, (long) KEYS_PER_ENTRY * entries).boxed().toArray(Long[]::new);
    // What a provider sets up once is no cost of an entry.
    Provider.destroy(overfill(provider.create(spec.entries(100)), Arrays.copyOf(keys, 300)));

    long before = LiveHeap.bytes();
    try (Cache<Long, Long> cache = overfill(provider.create(spec.entries(entries)), keys)) {
      double bytes = (double) (LiveHeap.bytes() - before);
      Child.answer(bytes / Arrays.stream(keys).filter(cache::containsKey).count());
    } finally {
      Reference.reachabilityFence(keys);
    }
  }

  /** Half of the keys get a hit, so that each of a policy's queues is in use. */
  private static Cache<Long, Long> overfill(Cache<Long, Long> cache, Long[] keys) {
    for (Long key : keys) {
      cache.put(key, key);
      if (key % 2 == 0) {
        cache.get(key);
      }
    }
    return cache;
  }
}
