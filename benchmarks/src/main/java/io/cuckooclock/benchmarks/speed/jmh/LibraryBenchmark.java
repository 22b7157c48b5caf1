package io.cuckooclock.benchmarks.speed.jmh;

import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import javax.cache.Cache;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A hit by value on a {@link LibraryValue}. */
@State(Scope.Thread)
public class LibraryBenchmark {
  /** Few enough for the largest values to fit the heap, and for their boxes to be cached. */
  private static final int KEYS = 32;

  @Param public Provider provider;
  @Param public LibraryValue value;

  private Cache<Long, Object> cache;
  private long next;

  @Setup
  public void fill() {
    var spec = CacheSpec.of(Long.class, Object.class).entries(2 * KEYS);
    spec.byValue(true);
    cache = provider.create(spec);
    for (int id = 0; id < KEYS; id++) {
      Object made = value.create(id, provider != Provider.CUCKOOCLOCK);
      cache.put((long) id, made);
      if (!made.toString().equals(String.valueOf(cache.get((long) id)))) {
        throw new IllegalStateException(provider.title() + " changes " + value.title());
      }
    }
  }

  @Benchmark
  public Object get() {
    return cache.get(next++ & (KEYS - 1));
  }
}
