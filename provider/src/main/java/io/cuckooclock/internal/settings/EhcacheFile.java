package io.cuckooclock.internal.settings;

import io.cuckooclock.internal.settings.EhcacheSettings.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Translates an Ehcache 3 file into settings, by the rules of Ehcache's own JCache provider. Each
 * instance is used once.
 *
 * <p>A cache is defined by a list of elements, of which the first to have a child decides: the
 * cache and its template if the file declares it, and else a template alone. So a template counts
 * only where it is used. Whatever cannot be honoured is collected and thrown as one error, so that
 * one round of edits mends the file.
 */
final class EhcacheFile {
  private static final String IDENTITY_COPIER = "org.ehcache.impl.copy.IdentityCopier";
  private static final String SERIALIZING_COPIER = "org.ehcache.impl.copy.SerializingCopier";
  private static final int MAX_LISTED = 10;

  private final Source source;
  private final ClassLoader loader;
  private final XmlElement config;
  private final Map<String, XmlElement> templates = new HashMap<>();
  private final Map<Class<?>, Setting> defaultCopiers = new LinkedHashMap<>();
  private final Map<String, Definition> named = new LinkedHashMap<>();
  private final Map<Integer, Set<String>> problemsByLine = new TreeMap<>();
  private final Set<String> ignored = new TreeSet<>();
  private final List<String> tiered = new ArrayList<>();
  private @Nullable XmlElement jsr107;

  private EhcacheFile(Source source, ClassLoader loader, XmlElement config) {
    this.source = source;
    this.loader = loader;
    this.config = config;
  }

  static EhcacheSettings read(byte[] content, Source source, ClassLoader loader) {
    if (ModuleLayer.boot().findModule("java.xml").isEmpty()) {
      throw new CacheException(
          source.label()
              + " is XML, and this JVM lacks the module java.xml; add it with --add-modules, or"
              + " point the URI at a properties file");
    }
    XmlElement config = XmlParser.parse(content, source, root -> requireEhcache3(root, source));
    EhcacheSchema.check(config, source);
    return new EhcacheFile(source, loader, config).translate();
  }

  private static void requireEhcache3(XmlElement root, Source source) {
    if (root.name.equals("ehcache")) {
      throw source.error(
          root.line,
          "this is an Ehcache 2 file. Its timeToLiveSeconds, timeToIdleSeconds and"
              + " maxEntriesLocalHeap are \"cuckooclock.cache.NAME.expire-after-write\","
              + " \"expire-after-access\" and \"max-entries\". "
              + SettingsFile.WHAT_IS_READ);
    }
    if (!root.name.equals("config") || !root.namespace.equals(EhcacheSchema.CORE)) {
      throw source.error(
          root.line,
          "this is XML, perhaps another provider's configuration: its root is %s in %s, not <config> in \"%s\". %s"
              .formatted(
                  root,
                  root.namespace.isEmpty() ? "no namespace" : Text.quote(root.namespace),
                  EhcacheSchema.CORE,
                  SettingsFile.WHAT_IS_READ));
    }
  }

  private EhcacheSettings translate() {
    readManager();
    for (XmlElement template : config.all("cache-template")) {
      if (templates.put(required(template, "name").strip(), template) != null) {
        refuse(template, "another template has this name; rename one of them");
      }
    }
    for (XmlElement cache : config.all("cache")) {
      String alias = required(cache, "alias");
      if (named.size() == Words.MAX_NAMES) {
        throw source.error(
            cache.line,
            "there are more than " + Words.MAX_NAMES + " caches; use a default-template instead");
      }
      List<XmlElement> elements = new ArrayList<>(List.of(cache));
      elements.addAll(template(cache, "uses-template"));
      if (named.put(alias, define(alias, elements, true)) != null) {
        refuse(cache, "another cache has the alias " + Text.quote(alias) + "; delete one of them");
      }
    }
    XmlElement defaults = jsr107;
    for (XmlElement cache : defaults == null ? List.<XmlElement>of() : defaults.all("cache")) {
      required(cache, "template");
      named.computeIfAbsent(
          required(cache, "name").strip(),
          name -> define(name, template(cache, "template"), false));
    }
    Definition others =
        define("*", defaults == null ? List.of() : template(defaults, "default-template"), false);
    throwProblems();
    return new EhcacheSettings(source, named, others, defaultCopiers, ignored, tierWarning());
  }

  private void readManager() {
    screen(config);
    for (XmlElement service : config.all("service")) {
      screen(service);
      for (XmlElement defaults : service.all("defaults")) {
        if (jsr107 != null) {
          refuse(defaults, "there is a <jsr107:defaults> already; merge them");
        }
        jsr107 = defaults;
        if (defaults.attribute("jsr-107-compliant-atomics", "").equals("false")) {
          ignored.add("jsr-107-compliant-atomics");
        }
      }
    }
    for (XmlElement shared : config.all("shared-resources")) {
      screen(shared);
    }
    for (XmlElement copiers : config.all("default-copiers")) {
      for (XmlElement copier : copiers.all("copier")) {
        boolean copies = copies(copier, copier.text());
        String name = required(copier, "type").strip();
        Class<?> type = valueOf(copier, () -> EhcacheValues.type(name, loader));
        if (type != null) {
          defaultCopiers.put(type, setting(copier, "*", Key.STORE_BY_VALUE, copies));
        }
      }
    }
  }

  private List<XmlElement> template(XmlElement user, String attribute) {
    String name = user.attribute(attribute, "");
    XmlElement template = templates.get(name);
    if (template == null && user.attributes.containsKey(attribute)) {
      refuse(user, "there is no template " + Text.quote(name) + "; add it, or correct the name");
    }
    return template == null ? List.of() : List.of(template);
  }

  private Definition define(String name, List<XmlElement> elements, boolean declared) {
    elements.forEach(this::screen);
    Definition cache = new Definition(declared);
    readTypes(name, elements, cache);
    readCopiers(name, elements, cache);
    readLimit(name, elements, cache);
    readExpiry(name, elements, cache);
    if (declared) {
      cache.set(setting(elements.get(0), name, Key.STATISTICS, true));
    }
    readMBeans(name, jsr107, cache);
    readMBeans(name, first(elements, "mbeans"), cache);
    return cache;
  }

  private void readTypes(String name, List<XmlElement> elements, Definition cache) {
    for (Key key : List.of(Key.KEY_TYPE, Key.VALUE_TYPE)) {
      XmlElement element = first(elements, key.word);
      if (element == null) {
        continue;
      }
      Class<?> type = valueOf(element, () -> EhcacheValues.type(element.text(), loader));
      if (type != null && type != Object.class) {
        cache.setType(setting(element, name, key, type));
      }
      if (element.attributes.containsKey("serializer")) {
        ignored.add("serializer");
      }
    }
  }

  /** We copy keys and values together, so the values decide. */
  private void readCopiers(String name, List<XmlElement> elements, Definition cache) {
    XmlElement keys = first(elements, "key-type");
    XmlElement values = first(elements, "value-type");
    boolean hasKeyCopier = keys != null && keys.attributes.containsKey("copier");
    if (keys != null && hasKeyCopier) {
      copies(keys, keys.attribute("copier", ""));
    }
    if (values != null && values.attributes.containsKey("copier")) {
      boolean copies = copies(values, values.attribute("copier", ""));
      cache.set(setting(values, name, Key.STORE_BY_VALUE, copies));
    } else if (cache.declared || hasKeyCopier) {
      Setting byType = defaultCopiers.get(cache.valueType());
      boolean copies = byType != null && !byType.isOff();
      cache.set(setting(elements.get(0), name, Key.STORE_BY_VALUE, copies));
    }
  }

  private boolean copies(XmlElement element, String copier) {
    if (!copier.equals(IDENTITY_COPIER) && !copier.equals(SERIALIZING_COPIER)) {
      refuse(
          element,
          "the copier %s cannot run without Ehcache; write %s for the built-in deep copy, or also name an io.cuckooclock.Copier in \"cuckooclock.cache.NAME.copier\""
              .formatted(Text.quote(copier), SERIALIZING_COPIER));
    }
    return !copier.equals(IDENTITY_COPIER);
  }

  /** In Ehcache the short form wins, even a template's over the cache's own resources. */
  private void readLimit(String name, List<XmlElement> elements, Definition cache) {
    XmlElement heap = first(elements, "heap");
    XmlElement resources = first(elements, "resources");
    if (heap == null && resources != null) {
      screen(resources);
      heap = resources.first("heap");
      for (XmlElement tier : resources.children) {
        if (!tier.name.equals("heap")) {
          joinSharedBudget(name, tier, cache);
          return;
        }
      }
    }
    XmlElement limit = heap;
    if (limit == null) {
      return;
    }
    if (limit.attribute("unit", "entries").equals("entries")) {
      read(limit, name, Key.MAX_ENTRIES, () -> EhcacheValues.number(limit), cache);
    } else {
      read(limit, name, Key.BUDGET, () -> EhcacheValues.bytes(limit), cache);
    }
  }

  private void joinSharedBudget(String name, XmlElement tier, Definition cache) {
    cache.set(setting(tier, name, Key.PINNED, false));
    if (!tier.name.equals("sharedHeap")) {
      // Whatever its copier, such a cache holds what was serialized at the put.
      cache.set(setting(tier, name, Key.STORE_BY_VALUE, true));
    }
    tiered.add(Text.quote(name) + " (" + tier + " on line " + tier.line + ")");
  }

  private void readExpiry(String name, List<XmlElement> elements, Definition cache) {
    XmlElement expiry = first(elements, "expiry");
    if (expiry == null) {
      return;
    }
    if (expiry.children.isEmpty()) {
      refuse(expiry, "it is empty; write <ttl>, <tti> or <none/> in it");
      return;
    }
    XmlElement kind = expiry.children.get(0);
    Key key = kind.name.equals("tti") ? Key.EXPIRE_AFTER_ACCESS : Key.EXPIRE_AFTER_WRITE;
    switch (kind.name) {
      case "ttl", "tti" -> read(kind, name, key, () -> EhcacheValues.lifetime(kind), cache);
      case "none" -> cache.set(setting(kind, name, key, Amounts.NEVER));
      default ->
          refuse(
              kind,
              "an expiry class cannot run without Ehcache; replace it with <ttl> or <tti>, and"
                  + " CuckooClockCache.put can still give an entry a lifetime of its own");
    }
  }

  private void readMBeans(String name, @Nullable XmlElement element, Definition cache) {
    for (Key key : List.of(Key.STATISTICS, Key.MANAGEMENT)) {
      String attribute = "enable-" + key.word;
      if (element != null && element.attributes.containsKey(attribute)) {
        read(element, name, key, () -> EhcacheValues.flag(element, attribute), cache);
      }
    }
  }

  /** Refuses the children that would change results, and notes those that are ignored. */
  private void screen(XmlElement parent) {
    for (XmlElement child : parent.children) {
      if (EhcacheSchema.onlyTunes(child)) {
        ignored.add(child.toString());
      } else if (child.namespace.equals(EhcacheSchema.CLUSTERED)) {
        refuse(
            child,
            "there is no clustering; delete it, and set \"cuckooclock.invalidation.uri\" to keep"
                + " the caches of several nodes fresh");
      } else if (child.namespace.equals(EhcacheSchema.TRANSACTIONS)) {
        refuse(
            child,
            "a cache takes no part in transactions; delete it, and write to the cache after the"
                + " commit, or use Hibernate's read-write strategy");
      } else if (child.name.equals("listeners") && !child.children.isEmpty()) {
        refuse(
            child,
            "Ehcache's listeners cannot run without it; delete the element, and for those that you"
                + " need call Cache.registerCacheEntryListener");
      } else if (child.name.equals("loader-writer")) {
        refuse(
            child,
            "Ehcache's loader-writer cannot run without it; delete the element, and to load or"
                + " write through, create the cache in code instead of declaring it, with a"
                + " CacheLoader or CacheWriter");
      } else if (Boolean.TRUE.equals(
          valueOf(child, () -> EhcacheValues.flag(child, "persistent")))) {
        refuse(
            child,
            "no entry outlasts a restart; write persistent=\"false\" if the cache may start empty,"
                + " or else keep that data in a database");
      }
    }
  }

  private static @Nullable XmlElement first(List<XmlElement> elements, String child) {
    return elements.stream()
        .map(element -> element.first(child))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private String required(XmlElement element, String attribute) {
    String value = element.attributes.get(attribute);
    if (value == null) {
      throw source.error(element.line, element + " needs the attribute " + attribute + "; add it");
    }
    return value;
  }

  private void read(
      XmlElement element, String name, Key key, Supplier<?> reader, Definition cache) {
    Object value = valueOf(element, reader);
    if (value != null) {
      cache.set(setting(element, name, key, value));
    }
  }

  private <T> @Nullable T valueOf(XmlElement element, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      refuse(element, String.valueOf(e.getMessage()));
      return null;
    }
  }

  private Setting setting(XmlElement element, String name, Key key, Object value) {
    return EhcacheSettings.setting(source, element.line, name, key, value);
  }

  private void refuse(XmlElement element, String problem) {
    problemsByLine
        .computeIfAbsent(element.line, line -> new TreeSet<>())
        .add(element + ": " + problem);
  }

  private void throwProblems() {
    List<String> all = new ArrayList<>();
    problemsByLine.forEach(
        (line, problems) -> problems.forEach(each -> all.add("line " + line + ": " + each)));
    if (!all.isEmpty()) {
      throw new CacheException(source.label() + ", " + someOf(all, ". Also "));
    }
  }

  private String tierWarning() {
    return tiered.isEmpty()
        ? ""
        : "%s: there are no off-heap, disk or shared tiers, so these caches join the shared budget on the heap: %s. To give them more room, raise \"cuckooclock.budget\"."
            .formatted(source.label(), someOf(tiered, ", "));
  }

  private static String someOf(List<String> all, String separator) {
    int more = all.size() - MAX_LISTED;
    return more <= 0
        ? String.join(separator, all)
        : String.join(separator, all.subList(0, MAX_LISTED)) + separator + more + " more";
  }
}
