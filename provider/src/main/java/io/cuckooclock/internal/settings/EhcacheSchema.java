package io.cuckooclock.internal.settings;

import static java.util.Map.entry;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which elements and attributes an Ehcache 3 file may hold, so that a mistyped one is not passed
 * over in silence. Their order is free, and the inside of what is ignored or refused is not judged.
 */
final class EhcacheSchema {
  static final String CORE = "http://www.ehcache.org/v3";
  static final String CLUSTERED = CORE + "/clustered";
  static final String TRANSACTIONS = CORE + "/tx";
  private static final String JSR107 = CORE + "/jsr107";
  private static final String MANAGEMENT = CORE + "/management";

  private static final String OF_A_MANAGER =
      "default-serializers persistence thread-pools event-dispatch write-behind heap-store"
          + " disk-store";
  private static final String OF_A_CACHE =
      "eviction-advisor resilience heap-store-settings disk-store-settings";
  private static final List<String> TUNING = words(OF_A_MANAGER + " " + OF_A_CACHE);
  private static final String CACHE =
      "key-type value-type expiry loader-writer listeners heap resources jsr107:mbeans "
          + OF_A_CACHE;
  private static final String TIERS = "heap offheap disk sharedHeap sharedOffheap sharedDisk";
  private static final String MBEANS = "@enable-management @enable-statistics";

  /** Each element's children and {@code @}attributes. */
  private static final Map<String, String> CONTENT =
      Map.ofEntries(
          entry(
              "config",
              "service default-copiers shared-resources cache cache-template " + OF_A_MANAGER),
          entry("service", "jsr107:defaults"),
          entry(
              "jsr107:defaults",
              "jsr107:cache @default-template @jsr-107-compliant-atomics " + MBEANS),
          entry("jsr107:cache", "@name @template"),
          entry("jsr107:mbeans", MBEANS),
          entry("default-copiers", "copier"),
          entry("copier", "@type"),
          entry("shared-resources", TIERS),
          entry("cache", "@alias @uses-template " + CACHE),
          entry("cache-template", "@name " + CACHE),
          entry("key-type", "@copier @serializer"),
          entry("value-type", "@copier @serializer"),
          entry("expiry", "ttl tti none class"),
          entry("ttl", "@unit"),
          entry("tti", "@unit"),
          entry("resources", TIERS),
          entry("heap", "@unit"),
          entry("offheap", "@unit"),
          entry("disk", "@unit @persistent"));

  private static final List<String> REPEATABLE =
      words("service cache cache-template copier jsr107:cache");

  private EhcacheSchema() {}

  /** Whether the element changes no result, but only how Ehcache itself works. */
  static boolean onlyTunes(XmlElement element) {
    return element.namespace.equals(MANAGEMENT)
        || (element.namespace.equals(CORE) && TUNING.contains(element.name));
  }

  /** Throws at the first mistake. */
  static void check(XmlElement element, Source source) {
    String content = CONTENT.get(nameOf(element));
    if (content == null) {
      return;
    }
    List<String> known = words(content);
    for (String attribute : element.attributes.keySet()) {
      if (!known.contains("@" + attribute)) {
        throw source.error(element.line, unknown("@" + attribute, element, known));
      }
    }
    Set<String> seen = new HashSet<>();
    for (XmlElement child : element.children) {
      if (List.of(CLUSTERED, TRANSACTIONS, MANAGEMENT).contains(child.namespace)) {
        continue;
      }
      String name = nameOf(child);
      if (!known.contains(name)) {
        throw source.error(child.line, unknown(name, element, known));
      }
      boolean repeated = !seen.add(element.name.equals("expiry") ? "" : name);
      if (repeated && !REPEATABLE.contains(name)) {
        throw source.error(
            child.line, element + " has a value already, besides this " + child + "; keep one");
      }
      check(child, source);
    }
  }

  private static String unknown(String name, XmlElement parent, List<String> known) {
    boolean attribute = name.startsWith("@");
    List<String> choices = known.stream().filter(k -> k.startsWith("@") == attribute).toList();
    String local = name.substring(name.lastIndexOf('}') + 1);
    String nearest = Text.nearest(local, choices).replace("@", "");
    return "Ehcache 3 has no %s %s in %s; delete it%s"
        .formatted(
            attribute ? "attribute" : "element",
            Text.quote(attribute ? name.substring(1) : name),
            parent,
            nearest.isEmpty() ? "" : ", or did you mean " + Text.quote(nearest) + "?");
  }

  private static String nameOf(XmlElement element) {
    return switch (element.namespace) {
      case CORE -> element.name;
      case JSR107 -> "jsr107:" + element.name;
      default -> "{" + element.namespace + "}" + element.name;
    };
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
