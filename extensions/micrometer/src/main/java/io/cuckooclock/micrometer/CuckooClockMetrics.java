package io.cuckooclock.micrometer;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import javax.cache.CacheManager;

/**
 * Meters for a manager and for each of its caches, also those created after binding.
 *
 * <p>A cache has Micrometer's usual {@code cache.*} meters and CuckooClock's own, tagged with its
 * name as {@code cache}. Gets, puts, removals and hit rates are counted only while the cache's
 * statistics are on. Under Spring Boot they replace Boot's own meters of these caches, and have its
 * tags {@code name} and {@code cache.manager}. A manager is bound to a registry only once.
 */
public final class CuckooClockMetrics implements MeterBinder {
  /** One meter of each binding, which shows whether it still stands. */
  private static final Map<MeterRegistry, Map<CacheManager, Meter.Id>> BINDINGS =
      new WeakHashMap<>();

  private final CuckooClockManager manager;
  private final Tags tags;
  private final Function<String, ? extends Iterable<Tag>> cacheTags;

  /**
   * Creates a binder that adds no tags.
   *
   * @throws IllegalArgumentException if the manager is another provider's
   */
  public CuckooClockMetrics(CacheManager manager) {
    this(manager, Tags.empty(), name -> Tags.empty());
  }

  /**
   * Creates a binder that adds tags. Managers that share a registry need tags that tell them apart.
   *
   * @param tags for every meter
   * @param cacheTags further tags for a cache's meters, given its name
   * @throws IllegalArgumentException if the manager is another provider's
   */
  public CuckooClockMetrics(
      CacheManager manager,
      Iterable<Tag> tags,
      Function<String, ? extends Iterable<Tag>> cacheTags) {
    this.manager = manager.unwrap(CuckooClockManager.class);
    this.tags = Tags.of(tags);
    this.cacheTags = cacheTags;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    synchronized (BINDINGS) {
      var ofRegistry = BINDINGS.computeIfAbsent(registry, unused -> new WeakHashMap<>());
      Meter.Id earlier = ofRegistry.get(manager);
      if (earlier != null
          && registry.getMeters().stream().anyMatch(meter -> meter.getId().equals(earlier))) {
        return;
      }
      ofRegistry.put(manager, UsageMeters.ofManager(registry, manager, tags).firstId());
    }
    BootMeters boot = BootMeters.replace(registry, manager.getCacheNames(), tags);
    Map<CuckooClockCache<?, ?>, UsageMeters<?>> bound = new HashMap<>();
    manager.observeCaches(
        cache -> {
          synchronized (bound) {
            // A registry keeps the first meter of a name, so a destroyed cache must make way.
            removeClosed(bound);
            if (!cache.isClosed()) {
              bound.computeIfAbsent(
                  cache,
                  open ->
                      UsageMeters.ofCache(
                          registry, open, boot.claim(open.getName(), tagsOf(open.getName()))));
            }
          }
        });
  }

  private Tags tagsOf(String cache) {
    return tags.and(cacheTags.apply(cache)).and("cache", cache);
  }

  private static void removeClosed(Map<CuckooClockCache<?, ?>, UsageMeters<?>> bound) {
    for (var entries = bound.entrySet().iterator(); entries.hasNext(); ) {
      var entry = entries.next();
      if (entry.getKey().isClosed()) {
        entry.getValue().remove();
        entries.remove();
      }
    }
  }
}
