package io.cuckooclock.benchmarks.loading;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.integration.CacheLoader;

/** A source that takes a fixed time, and counts its calls. */
final class SlowSource implements CacheLoader<Integer, Integer> {
  static final Duration LATENCY = Duration.ofMillis(200);

  final LongAdder calls = new LongAdder();

  @Override
  public Integer load(Integer key) {
    return loadAsync(key).join();
  }

  CompletableFuture<Integer> loadAsync(Integer key) {
    calls.increment();
    return new CompletableFuture<Integer>()
        .completeOnTimeout(key, LATENCY.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public Map<Integer, Integer> loadAll(Iterable<? extends Integer> keys) {
    Map<Integer, Integer> values = new HashMap<>();
    keys.forEach(key -> values.put(key, load(key)));
    return values;
  }
}
