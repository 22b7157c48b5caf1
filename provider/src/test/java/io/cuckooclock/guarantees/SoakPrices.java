package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.integration.CacheLoader;

/**
 * Versions in a database, cached aside with refresh, and read in every way that loads. A change
 * raises the version and then removes the key, so a read below the last acknowledged version is the
 * result of a load or a refresh that the removal should have overtaken.
 */
final class SoakPrices implements Soak.Traffic {
  private static final int KEYS = 2_000;

  private final AtomicLongArray database = new AtomicLongArray(KEYS);
  private final AtomicLongArray acknowledged = new AtomicLongArray(KEYS);

  /** Asynchronous loads that have read the database, for any thread to complete later. */
  private final Queue<Runnable> underWay = new ConcurrentLinkedQueue<>();

  private final AtomicInteger unanswered = new AtomicInteger();
  private final Queue<Object> wrongAnswers = new ConcurrentLinkedQueue<>();
  private final CuckooClockCache<Integer, Long> cache;

  SoakPrices(CacheManager manager) {
    CacheLoader<Integer, Long> loader =
        new CacheLoader<>() {
          @Override
          public Long load(Integer key) {
            return read(key);
          }

          @Override
          public Map<Integer, Long> loadAll(Iterable<? extends Integer> keys) {
            Map<Integer, Long> rows = new HashMap<>();
            keys.forEach(key -> rows.put(key, read(key)));
            return rows;
          }
        };
    cache =
        Fixture.vendor(
            manager.createCache(
                "prices",
                new CuckooClockConfiguration<Integer, Long>()
                    .setCacheLoaderFactory(() -> loader)
                    .setReadThrough(true)
                    .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Lifetimes.millis(200)))
                    .setRefreshAfterWrite(Duration.ofMillis(5))
                    .setExpiryJitter(0.5)));
  }

  @Override
  public Cache<?, ?> cache() {
    return cache;
  }

  @Override
  public void step(SplittableRandom random) {
    int key = random.nextInt(random.nextBoolean() ? 8 : KEYS - 1);
    long floor = acknowledged.get(key);
    switch (random.nextInt(8)) {
      case 0 -> change(key, random.nextInt(10_000) == 0);
      case 1 -> check(cache.get(key, this::read), floor);
      case 2 -> check(cache.getAll(Set.of(key, key + 1)).get(key), floor);
      case 3, 4 -> getAsync(key, floor);
      default -> check(cache.get(key), floor);
    }
  }

  @Override
  public void checkAtRest() {
    eventually(
        () -> {
          completeAll(); // a caller that had joined a failed bulk load begins its own
          assertThat(unanswered).hasValue(0);
          assertThat(cache.usage().loadsInFlight()).isZero();
        });
    assertThat(wrongAnswers).isEmpty();
    assertThat(cache.usage().refreshes()).isPositive();
  }

  private void change(int key, boolean byClearing) {
    long version = database.incrementAndGet(key);
    if (byClearing) {
      cache.clear();
    } else {
      cache.remove(key);
    }
    acknowledged.accumulateAndGet(key, version, Math::max);
  }

  private void getAsync(int key, long floor) {
    unanswered.incrementAndGet();
    Thread caller = Thread.currentThread();
    var unused =
        cache
            .getAsync(key, k -> begin(k, caller))
            .whenComplete(
                (version, failure) -> {
                  if (failure == null) {
                    check(version, floor);
                  } else if (!Failure.isBehind(failure)) {
                    wrongAnswers.add(failure);
                  }
                  unanswered.decrementAndGet();
                });
    completeAll(); // or threads that wait for these loads might be all that is left
  }

  private CompletableFuture<Long> begin(int key, Thread caller) {
    long version = read(key);
    if (Thread.currentThread() != caller) {
      return completedFuture(version);
    }
    var result = new CompletableFuture<Long>();
    underWay.add(() -> result.complete(version));
    return result;
  }

  private void completeAll() {
    for (Runnable completion; (completion = underWay.poll()) != null; ) {
      completion.run();
    }
  }

  private Long read(int key) {
    long version = database.get(key);
    Soak.mayFail();
    return version;
  }

  private void check(long version, long floor) {
    if (version < floor) {
      wrongAnswers.add("stale read: " + version + " after " + floor);
    }
  }
}
