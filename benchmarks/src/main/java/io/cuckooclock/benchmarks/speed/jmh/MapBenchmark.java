package io.cuckooclock.benchmarks.speed.jmh;

import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The {@link Workload}s on a map with no limit and no policy: the speed that a cache can near. */
@State(Scope.Benchmark)
public class MapBenchmark {
  private final ConcurrentHashMap<Object, Object> map = new ConcurrentHashMap<>();

  @Setup
  public void fill(Requests requests) {
    requests.forEachStoredKey(map::put);
    System.gc();
  }

  @Benchmark
  public @Nullable Object get(Cursor cursor) {
    return map.get(cursor.next());
  }

  @Benchmark
  public @Nullable Object mixed(Cursor cursor) {
    Object key = cursor.next();
    return cursor.writes() ? map.put(key, key) : map.get(key);
  }

  @Benchmark
  public @Nullable Object invoke(Cursor cursor) {
    return map.computeIfPresent(cursor.next(), (key, count) -> (Long) count + 1);
  }
}
