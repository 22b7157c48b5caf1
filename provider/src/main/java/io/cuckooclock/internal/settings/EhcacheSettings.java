package io.cuckooclock.internal.settings;

import io.cuckooclock.internal.support.Log;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings of an Ehcache 3 file, as a layer under the {@link SettingsTable}. They rank as a
 * file's exact names and as its pattern {@code *}, but cannot be lines of the table: an alias may
 * hold any character, and the default template passes over the caches that the file names.
 */
final class EhcacheSettings {
  /** Hibernate's default region for query results, which may stand behind a prefix. */
  private static final String QUERY_REGION = "default-query-results-region";

  /** What the file says of one cache, or of all that it does not name. */
  static final class Definition {
    /** Whether the cache exists from the start. */
    final boolean declared;

    private final Map<Key, Setting> byGroup = new EnumMap<>(Key.class);

    /** A cache that code creates has the code's types, which a template only bounds. */
    private final Map<Key, Setting> types = new EnumMap<>(Key.class);

    Definition(boolean declared) {
      this.declared = declared;
    }

    void set(Setting setting) {
      byGroup.put(setting.key().group(), setting);
    }

    void setType(Setting type) {
      types.put(type.key(), type);
      if (declared) {
        set(type);
      }
    }

    Class<?> valueType() {
      Setting type = types.get(Key.VALUE_TYPE);
      return type == null ? Object.class : type.value(Class.class);
    }
  }

  final Source source;

  /** Empty if there is none. */
  private final String warning;

  private final Map<String, Definition> named;
  private final Definition others;
  private final Map<Class<?>, Setting> defaultCopiers;
  private final Collection<String> ignored;

  EhcacheSettings(
      Source source,
      Map<String, Definition> named,
      Definition others,
      Map<Class<?>, Setting> defaultCopiers,
      Collection<String> ignored,
      String warning) {
    this.source = source;
    this.named = named;
    this.others = others;
    this.defaultCopiers = defaultCopiers;
    this.ignored = ignored;
    this.warning = warning;
  }

  static Setting setting(Source source, int line, String name, Key key, Object value) {
    String text = EhcacheValues.asProperty(key, value);
    var written = new Assignment(source, line, Key.CACHE_PREFIX + name + "." + key.word, text);
    return new Setting(written, key, name, value);
  }

  List<String> declaredCaches() {
    return named.keySet().stream().filter(name -> definitionOf(name).declared).toList();
  }

  boolean names(String cache) {
    return named.containsKey(cache);
  }

  @Nullable Setting of(String cache, Key group) {
    return exceptForQueries(cache, definitionOf(cache).byGroup.get(group));
  }

  /** Returns the default copier's setting for a cache that code creates with this type. */
  @Nullable Setting copierOf(String cache, Class<?> valueType) {
    return exceptForQueries(cache, defaultCopiers.get(valueType));
  }

  /** Checks a type from code against the template. */
  void requireType(String cache, Key key, Class<?> inCode) {
    Definition definition = definitionOf(cache);
    Setting bound = definition.declared ? null : definition.types.get(key);
    if (bound != null && bound.value() instanceof Class<?> type && !type.isAssignableFrom(inCode)) {
      throw bound
          .written()
          .error(
              "the template's <%s> is %s, but the cache %s is created with %s; delete the element, or declare the cache in the file"
                  .formatted(key.word, type.getName(), Text.quote(cache), inCode.getName()));
    }
  }

  private Definition definitionOf(String cache) {
    return named.getOrDefault(cache, others);
  }

  private @Nullable Setting exceptForQueries(String cache, @Nullable Setting setting) {
    return setting != null && setting.key() == Key.STORE_BY_VALUE && cache.endsWith(QUERY_REGION)
        ? setting(source, setting.written().line(), cache, Key.STORE_BY_VALUE, true)
        : setting;
  }

  void log() {
    List<String> lines = asProperties();
    lines.add(0, "CuckooClock: " + source.label() + " is an Ehcache 3 file, and is read as:");
    Log.get().log(Level.INFO, String.join(System.lineSeparator(), lines));
    if (!warning.isEmpty()) {
      Log.warn(warning);
    }
  }

  /** Returns the lines of a settings file that does the same, with comments on what none can. */
  private List<String> asProperties() {
    List<String> lines = new ArrayList<>();
    List<String> listed = declaredCaches().stream().filter(EhcacheSettings::canBeListed).toList();
    if (!listed.isEmpty()) {
      List<String> names = listed.stream().map(EhcacheSettings::escape).toList();
      lines.add(Key.PREFIX + Key.CACHES.word + " = " + String.join(", ", names));
    }
    Map<Key, Setting> ofAll = new EnumMap<>(others.byGroup);
    Setting untyped = defaultCopiers.get(Object.class);
    if (untyped != null) {
      ofAll.putIfAbsent(Key.STORE_BY_VALUE, untyped);
    }
    ofAll.values().forEach(setting -> lines.add(line("*", setting)));
    Setting copying = ofAll.get(Key.STORE_BY_VALUE);
    if (copying != null && copying.isOff()) {
      lines.add(line("*" + QUERY_REGION, Key.STORE_BY_VALUE, "true"));
    }
    named.forEach((name, definition) -> describe(name, definition, ofAll, lines));
    defaultCopiers.forEach(
        (type, setting) ->
            lines.add(
                "# caches that code creates for values of %s: store-by-value = %s"
                    .formatted(type.getTypeName(), setting.value())));
    if (!ignored.isEmpty()) {
      lines.add("# ignored, as they only tune Ehcache: " + String.join(", ", ignored));
    }
    return lines;
  }

  private void describe(
      String name, Definition definition, Map<Key, Setting> ofAll, List<String> lines) {
    if (definition.declared && !canBeListed(name)) {
      lines.add("# no list can hold this name, which is no pattern here: " + Text.quote(name));
    }
    for (Key group : Key.values()) {
      Setting own = exceptForQueries(name, definition.byGroup.get(group));
      if (own != null) {
        lines.add(line(name, own));
      } else if (ofAll.containsKey(group)) { // the pattern must not reach this cache
        lines.add(
            switch (group) {
              case EXPIRE_AFTER_WRITE -> line(name, group, "never");
              case BUDGET -> line(name, Key.PINNED, "false");
              case STORE_BY_VALUE -> line(name, group, String.valueOf(copiesUntyped(name)));
              default -> line(name, group, "false");
            });
      }
    }
  }

  private boolean copiesUntyped(String cache) {
    Setting copier = copierOf(cache, Object.class);
    return copier == null || !copier.isOff();
  }

  private static boolean canBeListed(String name) {
    return !name.contains("*") && Words.list(name).contains(name);
  }

  private static String line(String name, Setting setting) {
    return line(name, setting.key(), setting.written().value());
  }

  private static String line(String name, Key key, String value) {
    return Key.CACHE_PREFIX + escape(name) + "." + key.word + " = " + value;
  }

  /** Keeps a name on its line of the log, and in its key when the line is read again. */
  private static String escape(String name) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char next = name.charAt(i);
      if (" \\=:\"'".indexOf(next) >= 0 || (next == '#' && name.contains(" #"))) {
        escaped.append('\\').append(next);
      } else if (Text.isBlank(next)) {
        escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) next));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }
}
