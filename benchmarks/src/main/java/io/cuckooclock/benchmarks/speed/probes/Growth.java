package io.cuckooclock.benchmarks.speed.probes;

import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import javax.cache.Cache;

/** The slowest puts while an empty cache grows to its limit. */
public final class Growth {
  private Growth() {}

  /** Takes the provider and the number of entries. */
  public static void main(String[] args) {
    Provider provider = Provider.valueOf(args[0]);
    int entries = Integer.parseInt(args[1]);
    // A rehearsal, so that no put pays for loading classes.
    grow(provider, entries / 50);
    Child.answer(grow(provider, entries).figures());
  }

  private static PutTimer grow(Provider provider, int entries) {
    Cache<Long, Long> cache =
        provider.create(CacheSpec.of(Long.class, Long.class).entries(entries));
    var timer = new PutTimer();
    for (long key = 0; key < entries; key++) {
      timer.put(cache, key);
    }
    return timer;
  }
}
