package io.cuckooclock.internal.spring;

import io.cuckooclock.internal.operations.Operations;
import io.cuckooclock.internal.operations.Report;
import io.cuckooclock.internal.settings.InForce;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.stats.Figure;
import io.cuckooclock.internal.stats.UsageSnapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.cache.CacheManager;

/**
 * A manager's {@link Operations} for the starter's endpoint. Its report is of plain maps, which any
 * JSON mapper writes alike, and leaves out a figure that is not known.
 */
public final class Actuator {
  private final Operations operations;
  private final Map<String, String> origins = new HashMap<>();

  public Actuator(CacheManager manager) {
    this(manager, Map.of());
  }

  /** The map tells, by key, where the manager's properties have come from. */
  public Actuator(CacheManager manager, Map<String, String> origins) {
    origins.forEach((key, origin) -> this.origins.put(key, Text.quote(origin)));
    this.operations = manager.unwrap(Operations.Owner.class).operations();
  }

  /** The report, with JMX's figures under their names in camel case. */
  public Map<String, Object> report() {
    Report report = operations.report();
    Map<String, Object> caches = new LinkedHashMap<>();
    for (Report.Row row : report.caches()) {
      Map<String, Object> cache = new LinkedHashMap<>();
      cache.put("limit", row.limit());
      cache.putAll(figures(Figure.USAGE, row.usage()));
      cache.put("settings", settings(row.settings()));
      caches.put(row.name(), cache);
    }
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("budget", report.sharedBudget());
    all.put("budgetUsed", report.sharedBytes());
    all.put("maxHeap", Runtime.getRuntime().maxMemory());
    all.put("link", figures(Figure.LINK, report.total()));
    all.put("total", figures(Figure.USAGE, report.total()));
    all.put("settings", settings(report.settings()));
    all.put("caches", caches);
    return all;
  }

  /** See {@link Operations#clear}. */
  public void clear(String cache) {
    operations.clear(cache);
  }

  /** See {@link Operations#evict}. */
  public long evict(String cache, String key) {
    return operations.evict(cache, key);
  }

  /** See {@link Operations#resizeBudget}. */
  public long resizeBudget(String size) {
    return operations.resizeBudget(size);
  }

  private static Map<String, Object> figures(
      List<Figure<UsageSnapshot>> figures, UsageSnapshot usage) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Figure<UsageSnapshot> figure : figures) {
      Object value = figure.reader().apply(usage);
      if (!value.equals(-1L) && !value.equals(Double.NaN)) {
        String name = figure.name();
        values.put(Character.toLowerCase(name.charAt(0)) + name.substring(1), value);
      }
    }
    return values;
  }

  private Map<String, Object> settings(Map<String, InForce> settings) {
    Map<String, Object> shown = new LinkedHashMap<>();
    settings.forEach(
        (name, setting) -> {
          Map<String, String> parts = new LinkedHashMap<>();
          parts.put("value", setting.value());
          boolean passed = setting.origin().equals(InForce.ARGUMENT);
          parts.put(
              "origin",
              passed
                  ? origins.getOrDefault(setting.property(), setting.origin())
                  : setting.origin());
          if (!setting.property().isEmpty()) {
            parts.put("property", setting.property());
          }
          shown.put(name, parts);
        });
    return shown;
  }
}
