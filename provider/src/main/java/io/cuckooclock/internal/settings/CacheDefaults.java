package io.cuckooclock.internal.settings;

import io.cuckooclock.internal.support.Log;
import java.lang.System.Logger.Level;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Settings that the creator of a cache lays under all others: they yield to the code, and to every
 * name and pattern of the manager. Each is treated as a pattern's, so it passes over a cache that
 * cannot have it. Whatever overrides one is logged once.
 */
public final class CacheDefaults {
  private static final String ALL = "*";
  private static final int MAX_REPORTED = 100;

  private final Map<Key, Setting> byGroup = new EnumMap<>(Key.class);
  private final Set<String> reported = ConcurrentHashMap.newKeySet();

  /** Takes values by what messages call their source, and then by the last word of their key. */
  public CacheDefaults(Map<String, Map<String, String>> byOrigin) {
    byOrigin.forEach(this::add);
  }

  private void add(String origin, Map<String, String> values) {
    var source = new Source(Source.Kind.ARGUMENT, origin, origin);
    var table = new SettingsTable(ClassLoader.getPlatformClassLoader());
    values.forEach(
        (word, value) ->
            table.add(new Assignment(source, 0, Key.CACHE_PREFIX + ALL + "." + word, value)));
    // Nobody wrote those keys, so an operator is not shown them.
    var unwritten = new Assignment(source, 0, "", "");
    for (Setting parsed : table.written(ALL).values()) {
      byGroup.put(parsed.key().group(), new Setting(unwritten, parsed.key(), ALL, parsed.value()));
    }
  }

  /** Returns what to give {@code createCache} in place of the code's configuration. */
  public <K, V> Configuration<K, V> under(Configuration<K, V> code) {
    return new Layered<>(code, this, true);
  }

  /** A configuration from code, with defaults under it. It is never stored. */
  @SuppressWarnings("serial")
  static final class Layered<K, V> implements Configuration<K, V> {
    final Configuration<K, V> code;
    private final CacheDefaults defaults;
    private final boolean mayLimit;

    private Layered(Configuration<K, V> code, CacheDefaults defaults, boolean mayLimit) {
      this.code = code;
      this.defaults = defaults;
      this.mayLimit = mayLimit;
    }

    /** For a cache whose other settings need the shared budget. */
    Layered<K, V> withoutLimit() {
      return new Layered<>(code, defaults, false);
    }

    /** Returns the setting that applies, given the one that the manager has, if any. */
    @Nullable Setting under(@Nullable Setting written, Key group, boolean givenInCode) {
      Setting own = defaults.byGroup.get(group);
      if (own == null || (written != null && written.agreesWith(own))) {
        return written;
      }
      if (written == null && !givenInCode && (mayLimit || group != Key.BUDGET)) {
        return own;
      }
      String winner =
          written != null
              ? written.toString()
              : givenInCode ? "a configuration in code" : "settings that need the shared budget";
      defaults.report(
          "%s: its %s yields to %s".formatted(own.written().place(), own.key().word, winner));
      return written;
    }

    @Override
    public Class<K> getKeyType() {
      return code.getKeyType();
    }

    @Override
    public Class<V> getValueType() {
      return code.getValueType();
    }

    @Override
    public boolean isStoreByValue() {
      return code.isStoreByValue();
    }
  }

  private void report(String line) {
    if (reported.size() < MAX_REPORTED && reported.add(line)) {
      Log.get().log(Level.INFO, line);
    }
  }
}
