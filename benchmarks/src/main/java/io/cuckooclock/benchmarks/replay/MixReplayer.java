package io.cuckooclock.benchmarks.replay;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.benchmarks.providers.Provider;
import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.manager.Environment;
import io.cuckooclock.internal.manager.Managers;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;

/**
 * Plays a trace of several caches through one budget. Time passes only in misses, each of which
 * takes as long as its line says, so the caches learn their costs as they would in the application.
 */
final class MixReplayer {
  /** A static split gives each cache a whole number of at least this many equal parts. */
  private static final int LEAST_PARTS = 20;

  private final Trace trace;
  private final int[][] requestsOfCache;

  /** Each cache's hits, and the microseconds that its misses took. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Outcome(long[] hits, long[] micros) {
    double seconds() {
      return Arrays.stream(micros).sum() / 1e6;
    }
  }

  MixReplayer(Trace trace) {
    this.trace = trace;
    var builders = trace.caches().stream().map(unused -> IntStream.builder()).toList();
    IntStream.range(0, trace.length())
        .forEach(request -> builders.get(trace.cache(request)).add(request));
    requestsOfCache =
        builders.stream().map(builder -> builder.build().toArray()).toArray(int[][]::new);
  }

  int requestsOf(int cache) {
    return requestsOfCache[cache].length;
  }

  /** The bytes of all keys' values together. */
  long totalBytes() {
    long[] sizes = new long[trace.distinctKeys()];
    IntStream.range(0, trace.length())
        .forEach(request -> sizes[trace.key(request)] = trace.size(request, 0));
    return Arrays.stream(sizes).sum();
  }

  /** Replays all caches in one budget, with one more setting. */
  Outcome shared(long budget, String key, String value) {
    var settings = new Properties();
    settings.setProperty("cuckooclock." + key, value);
    return play(budget, settings, IntStream.range(0, trace.length()).toArray());
  }

  /**
   * Finds, with hindsight, the budgets of their own at which the caches spend the least time on
   * misses.
   */
  Outcome bestSplit(long budget) {
    int caches = requestsOfCache.length;
    int parts = Math.max(LEAST_PARTS, 2 * caches);
    // The best outcome of the caches so far, for each number of parts.
    List<Outcome> best = IntStream.rangeClosed(0, parts).mapToObj(unused -> nothing()).toList();
    for (int[] requests : requestsOfCache) {
      List<Outcome> alone =
          IntStream.rangeClosed(0, parts)
              .mapToObj(own -> play(budget * own / parts, new Properties(), requests))
              .toList();
      List<Outcome> next = new ArrayList<>();
      for (int total = 0; total <= parts; total++) {
        int chosen = 0;
        for (int own = 1; own <= total; own++) {
          if (alone.get(own).seconds() + best.get(total - own).seconds()
              < alone.get(chosen).seconds() + best.get(total - chosen).seconds()) {
            chosen = own;
          }
        }
        next.add(sum(alone.get(chosen), best.get(total - chosen)));
      }
      best = next;
    }
    return best.get(parts);
  }

  private Outcome play(long budget, Properties settings, int[] requests) {
    Outcome outcome = nothing();
    if (budget < Limit.MIN_BYTES) {
      IntStream.of(requests)
          .forEach(request -> outcome.micros[trace.cache(request)] += trace.cost(request));
      return outcome;
    }
    settings.setProperty("cuckooclock.budget", Long.toString(budget));
    var nanoTime = new AtomicLong();
    var managers =
        new Managers(
            Provider.CUCKOOCLOCK.manager().getCachingProvider(),
            new Environment(nanoTime::get, true));
    try (CacheManager manager =
        managers.open(URI.create("replay"), getClass().getClassLoader(), settings)) {
      List<Cache<Integer, Integer>> caches = new ArrayList<>();
      // One cache alone must not share the budget with empty ones.
      int open = requests.length == trace.length() ? requestsOfCache.length : 1;
      IntStream.range(0, open).forEach(i -> caches.add(manager.createCache("replay" + i, sized())));
      for (int request : requests) {
        int cache = trace.cache(request);
        Cache<Integer, Integer> target = caches.get(cache % open);
        Integer key = trace.key(request);
        if (target.get(key) == null) {
          outcome.micros[cache] += trace.cost(request);
          nanoTime.addAndGet(1000L * trace.cost(request));
          target.put(key, trace.size(request, 0));
        } else {
          outcome.hits[cache]++;
        }
      }
    }
    return outcome;
  }

  private Outcome nothing() {
    return new Outcome(new long[requestsOfCache.length], new long[requestsOfCache.length]);
  }

  private Outcome sum(Outcome one, Outcome other) {
    Outcome sum = nothing();
    Arrays.setAll(sum.hits, cache -> one.hits[cache] + other.hits[cache]);
    Arrays.setAll(sum.micros, cache -> one.micros[cache] + other.micros[cache]);
    return sum;
  }

  private static CuckooClockConfiguration<Integer, Integer> sized() {
    return new CuckooClockConfiguration<Integer, Integer>()
        .setStoreByValue(false)
        .setWeigherFactory(() -> (key, size) -> size);
  }
}
