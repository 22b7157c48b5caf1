package io.cuckooclock.internal.operations;

import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.settings.InForce;
import io.cuckooclock.internal.settings.SettingsInForce;
import io.cuckooclock.internal.stats.UsageSnapshot;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A manager at one moment. It shows no key, value or password.
 *
 * @param sharedBudget in bytes
 * @param caches in the order of their names
 */
public record Report(
    long sharedBudget, UsageSnapshot total, Map<String, InForce> settings, List<Row> caches) {

  /** The bytes that this manager's caches hold of the shared budget. */
  public long sharedBytes() {
    return caches.stream()
        .filter(row -> row.kind() == Limit.Kind.SHARED)
        .mapToLong(row -> row.usage.bytes())
        .sum();
  }

  /** One cache. */
  public static final class Row {
    private final CuckooCache<?, ?> cache;
    private final UsageSnapshot usage;

    Row(CuckooCache<?, ?> cache, UsageSnapshot usage) {
      this.cache = cache;
      this.usage = usage;
    }

    public String name() {
      return cache.getName();
    }

    /** One of {@code shared}, {@code bytes}, {@code entries} and {@code pinned}. */
    public String limit() {
      return kind().name().toLowerCase(Locale.ROOT);
    }

    public UsageSnapshot usage() {
      return usage;
    }

    public Map<String, InForce> settings() {
      return SettingsInForce.ofCache(
          cache.monitoring().settings(),
          cache.monitoring().configuration(),
          cache.store().lifetimes().policy());
    }

    private Limit.Kind kind() {
      return cache.monitoring().settings().limit().kind();
    }
  }
}
