package io.cuckooclock.benchmarks.speed.probes;

import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;

/** How long after their deadlines untouched entries are reported to a listener as expired. */
public final class ExpiryDelay implements CacheEntryExpiredListener<Integer, Integer> {
  private static final Duration LIFETIME = Duration.ofSeconds(3);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final long UNHEARD = 0;

  private final long[] writtenAt;
  private final AtomicLongArray heardAt;
  private final CountDownLatch unheard;

  private ExpiryDelay(int entries) {
    writtenAt = new long[entries];
    heardAt = new AtomicLongArray(entries);
    unheard = new CountDownLatch(entries);
  }

  /**
   * Takes the provider and the number of entries. Prints the percentage of events that came, then
   * the median, 99th percentile and worst delay in ms; NaN stands for an event that never came.
   */
  public static void main(String[] args) throws InterruptedException {
    Child.answer(new ExpiryDelay(Integer.parseInt(args[1])).run(Provider.valueOf(args[0])));
  }

  @Override
  public void onExpired(Iterable<CacheEntryEvent<? extends Integer, ? extends Integer>> events) {
    for (var event : events) {
      if (heardAt.compareAndSet(event.getKey(), UNHEARD, System.nanoTime())) {
        unheard.countDown();
      }
    }
  }

  private double[] run(Provider provider) throws InterruptedException {
    int entries = writtenAt.length;
    var spec = CacheSpec.of(Integer.class, Integer.class).entries(2L * entries).acceptListeners();
    Cache<Integer, Integer> cache = provider.create(spec.expireAfterWrite(LIFETIME));
    cache.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<>(
            () -> this, null, /* isOldValueRequired= */ false, /* isSynchronous= */ true));
    for (int key = 0; key < entries; key++) {
      writtenAt[key] = System.nanoTime();
      cache.put(key, key);
    }
    boolean allCame = unheard.await(LIFETIME.plus(PATIENCE).toNanos(), TimeUnit.NANOSECONDS);
    double came = allCame ? 100 : 100.0 * (entries - unheard.getCount()) / entries;
    // NaN sorts last.
    double[] delays = IntStream.range(0, entries).mapToDouble(this::delayMillis).sorted().toArray();
    return new double[] {
      came, delays[entries / 2], delays[entries / 100 * 99], delays[entries - 1]
    };
  }

  private double delayMillis(int key) {
    long heard = heardAt.get(key);
    return heard == UNHEARD ? Double.NaN : (heard - writtenAt[key] - LIFETIME.toNanos()) / 1e6;
  }
}
