package io.cuckooclock.micrometer;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of the meters that Spring Boot binds to each JCache cache that exists at its
 * start, whether it does so before or after us.
 *
 * <p>Prometheus wants the same tag keys on all meters of a name, so ours get Boot's: another
 * manager's caches may have them too. If Boot came first, ours take its values as well. Otherwise
 * they must differ, as a registry throws where Boot's gauge has the id of our counter.
 */
final class BootMeters {
  private static final String MANAGER = "cache.manager";
  private static final String OWN_MANAGER = "cuckooclock";
  private static final String REMOVALS = "cache.removals";
  private static final Set<String> NAMES =
      Set.of("cache.gets", "cache.puts", "cache.evictions", "cache.size", REMOVALS);

  private static final boolean ON_BOOT =
      Stream.of("actuate/metrics/cache", "cache/metrics")
          .map("org/springframework/boot/%s/CacheMetricsRegistrar.class"::formatted)
          .anyMatch(file -> BootMeters.class.getClassLoader().getResource(file) != null);

  private final @Nullable String manager;

  /** Also those made since the binding, which may still be in time for Boot's. */
  private final Set<String> caches;

  private BootMeters(@Nullable String manager, Set<String> caches) {
    this.manager = manager;
    this.caches = caches;
  }

  /** Removes Boot's meters of these caches, or keeps them out. */
  static BootMeters replace(MeterRegistry registry, Iterable<String> cacheNames, Tags given) {
    Set<String> caches = ConcurrentHashMap.newKeySet();
    if (!ON_BOOT) {
      return new BootMeters(null, caches);
    }
    cacheNames.forEach(caches::add);
    List<Meter.Id> candidates =
        registry.getMeters().stream().map(Meter::getId).filter(id -> isOf(caches, id)).toList();
    // Of all the binders that Boot has, only JCache's makes a gauge of the removals.
    String found =
        candidates.stream()
            .filter(id -> id.getName().equals(REMOVALS) && id.getType() == Meter.Type.GAUGE)
            .map(id -> id.getTag(MANAGER))
            .findAny()
            .orElse(null);
    if (found != null) {
      candidates.stream().filter(id -> found.equals(id.getTag(MANAGER))).forEach(registry::remove);
      return new BootMeters(found, caches);
    }
    // Who gives this tag, as the starter does, has settled the matter with Boot.
    if (!namesAManager(given)) {
      registry
          .config()
          .meterFilter(
              MeterFilter.deny(id -> isOf(caches, id) && !OWN_MANAGER.equals(id.getTag(MANAGER))));
    }
    return new BootMeters(OWN_MANAGER, caches);
  }

  /** Notes a cache as ours, and adds those of Boot's tags that it lacks. */
  Tags claim(String cache, Tags given) {
    if (manager == null) {
      return given;
    } else if (namesAManager(given)) {
      caches.remove(cache); // or the filter would keep out our own
    } else {
      caches.add(cache);
    }
    return Tags.of(MANAGER, manager, "name", cache).and(given);
  }

  private static boolean namesAManager(Tags tags) {
    return tags.stream().anyMatch(tag -> tag.getKey().equals(MANAGER));
  }

  private static boolean isOf(Set<String> caches, Meter.Id id) {
    String cache = id.getTag("cache");
    return NAMES.contains(id.getName())
        && id.getTag(MANAGER) != null
        && cache != null
        && caches.contains(cache);
  }
}
