package io.cuckooclock.internal.stats;

import java.util.List;
import javax.cache.management.CacheStatisticsMXBean;

/** The standard's statistics, summed over the caches that have one URI and name. */
final class StatisticsBean implements CacheStatisticsMXBean {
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
    return averageMicros(CounterStripe.GET_TIMES);
  }

  @Override
  public float getAveragePutTime() {
    return averageMicros(CounterStripe.PUT_TIMES);
  }

  @Override
  public float getAverageRemoveTime() {
    return averageMicros(CounterStripe.REMOVE_TIMES);
  }

  private long sum(int counter) {
    return caches.stream().mapToLong(cache -> cache.counters().statistic(counter)).sum();
  }

  private float averageMicros(int times) {
    long samples = sum(times);
    return samples == 0 ? 0 : sum(times + 1) / 1000f / samples;
  }

  private static float percentage(long part, long rest) {
    return part == 0 ? 0 : (float) (100.0 * part / (part + rest));
  }
}
