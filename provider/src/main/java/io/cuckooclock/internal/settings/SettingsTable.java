package io.cuckooclock.internal.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings of all sources, and which of them wins.
 *
 * <p>For one name or pattern and one {@linkplain Key#group group} of keys, the table keeps one
 * setting: a later source replaces an earlier one, and one source may not contradict itself. Among
 * the names and patterns that match a cache, an exact name wins, then the pattern with more literal
 * characters, then the later source. It is filled while the manager opens, and only read after.
 */
final class SettingsTable {
  static final int MAX_PATTERNS = 1000;
  private static final String MANAGER = "";

  private final ClassLoader loader;
  private final Map<String, Map<Key, Setting>> byName = new LinkedHashMap<>();
  private final Map<String, NamePattern> patterns = new LinkedHashMap<>();
  private final Map<List<Object>, Setting> firstInSource = new HashMap<>();

  /** The settings that come from variables, and their caches' names by letters and digits alone. */
  private final Set<Assignment> variables = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Map<String, String> looseNames = new HashMap<>();

  private @Nullable EhcacheSettings ehcache;

  SettingsTable(ClassLoader loader) {
    this.loader = loader;
  }

  /** Sources must be added from the weakest to the strongest. */
  Setting add(Assignment written) {
    Setting setting = Setting.parse(written, loader);
    Setting twin =
        firstInSource.putIfAbsent(
            List.of(setting.source().kind(), setting.cache(), setting.key()), setting);
    if (twin != null && !twin.agreesWith(setting)) {
      throw setting.error("a duplicate of " + twin + " with another value; keep one of them");
    }
    if (setting.isPattern() && !patterns.containsKey(setting.cache())) {
      if (patterns.size() == MAX_PATTERNS) {
        throw setting.error(
            "there are more than " + MAX_PATTERNS + " patterns; merge some, or use exact names");
      }
      patterns.put(setting.cache(), new NamePattern(setting.cache()));
    }
    byName
        .computeIfAbsent(setting.cache(), name -> new EnumMap<>(Key.class))
        .merge(setting.key().group(), setting, SettingsTable::laterOf);
    return setting;
  }

  /** A variable cannot spell every name, so it means each cache with its letters and digits. */
  void addVariable(Assignment written) {
    Setting setting = add(written);
    if (!setting.cache().isEmpty() && !setting.isPattern()) {
      variables.add(written);
      looseNames.put(lettersAndDigits(setting.cache()), setting.cache());
    }
  }

  /** Returns the name under which variables have settings for this cache, if any do. */
  @Nullable String looseName(String cache) {
    return looseNames.isEmpty() ? null : looseNames.get(lettersAndDigits(cache));
  }

  private static String lettersAndDigits(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }

  /** An Ehcache file's settings yield to any that name a cache as closely. */
  void layOver(EhcacheSettings file) {
    ehcache = file;
  }

  @Nullable EhcacheSettings ehcache() {
    return ehcache;
  }

  private static Setting laterOf(Setting earlier, Setting later) {
    if (earlier.source().kind() != later.source().kind() || earlier.isOff()) {
      return later;
    }
    if (later.isOff() || later.key() == earlier.key()) {
      return earlier;
    }
    if (later.key().group() == Key.BUDGET) {
      throw later.error("a cache has one limit, and " + earlier + " sets it too; keep one of them");
    }
    return later.key() == Key.EXPIRE_AFTER_WRITE ? both(later, earlier) : both(earlier, later);
  }

  /** The two kinds of expiry as one setting, which others replace or yield to as a whole. */
  private static Setting both(Setting afterWrite, Setting afterAccess) {
    return afterWrite.value() instanceof Duration write // else this line only repeats another
        ? new Setting(
            afterWrite.written(),
            afterWrite.key(),
            afterWrite.cache(),
            new WriteAndAccessExpiry(write, afterAccess.value(Duration.class)))
        : afterWrite;
  }

  boolean isEmpty() {
    return byName.isEmpty() && ehcache == null;
  }

  @Nullable Setting ofManager(Key key) {
    return written(MANAGER).get(key);
  }

  @Nullable Setting ofExactName(String name, Key group) {
    Setting exact = isPattern(name) ? null : written(name).get(group);
    String looseName = looseName(name);
    Setting loose = looseName == null ? null : written(looseName).get(group);
    if (loose != null
        && variables.contains(loose.written())
        && (exact == null || strength(loose) > strength(exact))) {
      return loose;
    }
    return exact == null && ehcache != null && ehcache.names(name)
        ? ehcache.of(name, group)
        : exact;
  }

  /** Returns the winning setting of a group of keys for a cache, if any. */
  @Nullable Setting ofCache(String name, Key group) {
    Setting exact = ofExactName(name, group);
    if (exact != null) {
      return exact;
    }
    Setting best = null;
    Setting rival = null;
    for (Map.Entry<String, NamePattern> pattern : patterns.entrySet()) {
      Setting candidate = written(pattern.getKey()).get(group);
      if (candidate != null && pattern.getValue().matches(name)) {
        if (best == null || strength(candidate) > strength(best)) {
          best = candidate;
          rival = null;
        } else if (strength(candidate) == strength(best) && !candidate.agreesWith(best)) {
          rival = candidate;
        }
      }
    }
    if (rival != null) {
      throw rival.error(
          "it matches the cache "
              + Text.quote(name)
              + " as closely as "
              + best
              + " does; set the key for that cache by its name");
    }
    return best == null && ehcache != null ? ehcache.of(name, group) : best;
  }

  /** Of a setting that stands for both kinds of expiry, returns the second; else null. */
  @Nullable Setting afterAccessIn(Setting expiry) {
    return expiry.value() instanceof WriteAndAccessExpiry
        ? firstInSource.get(
            List.of(expiry.source().kind(), expiry.cache(), Key.EXPIRE_AFTER_ACCESS))
        : null;
  }

  /** Orders the settings that match one cache: the greatest wins. */
  long strength(Setting setting) {
    NamePattern pattern = patterns.get(setting.cache());
    long closeness = pattern == null ? Integer.MAX_VALUE : pattern.literalLength();
    return closeness * Source.Kind.values().length + setting.source().kind().rank;
  }

  /** Returns the names and patterns that have settings. */
  List<String> names() {
    List<String> names = new ArrayList<>(byName.keySet());
    names.remove(MANAGER);
    return names;
  }

  /** Returns the settings that are written for this very name or pattern, by group. */
  Map<Key, Setting> written(String nameOrPattern) {
    return byName.getOrDefault(nameOrPattern, Map.of());
  }

  boolean isPattern(String nameOrPattern) {
    return patterns.containsKey(nameOrPattern);
  }

  boolean matches(String pattern, String cache) {
    NamePattern known = patterns.get(pattern);
    return known != null && known.matches(cache);
  }
}
