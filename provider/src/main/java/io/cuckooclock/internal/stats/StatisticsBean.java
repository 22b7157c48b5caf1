package io.cuckooclock.internal.stats;

import java.util.List;
import javax.cache.management.CacheStatisticsMXBean;

/** The standard's statistics, summed over the caches that have one URI and name. */
final class StatisticsBean implements CacheStatisticsMXBean {
  private static final List<Integer> TIMES =
      List.of(CounterStripe.GET_TIMES, CounterStripe.PUT_TIMES, CounterStripe.REMOVE_TIMES);

  private final List<Managed> caches;

  StatisticsBean(List<Managed> caches) {
    this.caches = caches;
  }

  @Override
  public void clear() {
    caches.forEach(cache -> cache.counters().clearStatistics());
  }

  @Override
  public long getCacheHits() {
    return sum(CounterStripe.HITS);
  }

  @Override
  public long getCacheMisses() {
    return sum(CounterStripe.MISSES);
  }

  @Override
  public long getCachePuts() {
    return sum(CounterStripe.PUTS);
  }

  @Override
  public long getCacheRemovals() {
    return sum(CounterStripe.REMOVALS);
  }

  @Override
  public long getCacheEvictions() {
    return sum(CounterStripe.EVICTIONS);
  }

  @Override
  public long getCacheGets() {
    return getCacheHits() + getCacheMisses();
  }

  @Override
  public float getCacheHitPercentage() {
    return percentage(getCacheHits(), getCacheMisses());
  }

  @Override
  public float getCacheMissPercentage() {
    return percentage(getCacheMisses(), getCacheHits());
  }

  @Override
  public float getAverageGetTime() {
    return averageMicros(CounterStripe.GET_TIMES, getCacheGets());
  }

  @Override
  public float getAveragePutTime() {
    return averageMicros(CounterStripe.PUT_TIMES, getCachePuts());
  }

  @Override
  public float getAverageRemoveTime() {
    return averageMicros(CounterStripe.REMOVE_TIMES, getCacheRemovals());
  }

  private long sum(int counter) {
    return caches.stream().mapToLong(cache -> cache.counters().statistic(counter)).sum();
  }

  /** Calls so rare that the sampling has missed them all are taken to last as long as any other. */
  private float averageMicros(int times, long count) {
    long calls = sum(times);
    long nanos = sum(times + 1);
    if (calls == 0) {
      for (Managed cache : caches) {
        for (int kind : TIMES) {
          calls += cache.counters().total(kind);
          nanos += cache.counters().total(kind + 1);
        }
      }
    }
    return count == 0 || calls == 0 ? 0 : nanos / 1000f / calls;
  }

  private static float percentage(long part, long rest) {
    return part == 0 ? 0 : (float) (100.0 * part / (part + rest));
  }
}
