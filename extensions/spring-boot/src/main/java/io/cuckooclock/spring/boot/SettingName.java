package io.cuckooclock.spring.boot;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A setting's key, recognized in any of Boot's relaxed spellings. A cache's name is kept exactly.
 *
 * @param cache the cache's name or pattern; empty in a key of the manager
 * @param word the rest of the key, as the provider spells it
 */
record SettingName(String cache, String word) {
  static final String PREFIX = "cuckooclock.";

  private static final List<String> CACHE_WORDS =
      wordsOf(CuckooClockProperties.Cache.class).toList();
  private static final List<String> MANAGER_WORDS =
      Stream.concat(
              wordsOf(CuckooClockProperties.class)
                  .filter(word -> !word.matches("cache|invalidation")),
              wordsOf(CuckooClockProperties.Invalidation.class).map(word -> "invalidation." + word))
          .toList();

  private static final Pattern CACHE_KEY =
      Pattern.compile("cache(?:\\.?\\[(.+)]|\\.(.+))\\.([^.]+)");
  private static final List<String> LIST_WORDS =
      List.of("caches", "shared-types", "immutable-types");
  private static final Pattern LIST_ELEMENT = Pattern.compile("(.+?)(?:\\[\\d+]|_\\d+_?)");

  private static Stream<String> wordsOf(Class<? extends Record> shape) {
    return Arrays.stream(shape.getRecordComponents())
        .map(
            component -> component.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT));
  }

  /** Reads what follows the prefix in a property such as {@code cache[a.B].maxEntries}. */
  static Optional<SettingName> ofProperty(String key) {
    Matcher cacheKey = CACHE_KEY.matcher(key);
    if (!cacheKey.matches()) {
      return ofManager(key);
    }
    String cache = cacheKey.group(1) != null ? cacheKey.group(1) : cacheKey.group(2);
    return lookAlike(cacheKey.group(3), CACHE_WORDS).map(word -> new SettingName(cache, word));
  }

  /** Stands for a key that is none of ours, without the brackets that only Boot knows. */
  static SettingName unknown(String key) {
    return new SettingName("", key.replaceFirst("\\.?\\[(.+)]", ".$1"));
  }

  /**
   * Reads what follows the prefix in a variable such as {@code CACHE_BOOKS_MAXENTRIES}. A variable
   * cannot spell every name, so it means a known cache that looks alike, if there is one.
   */
  static Optional<SettingName> ofVariable(String key, Collection<String> knownCaches) {
    List<String> parts = List.of(key.toLowerCase(Locale.ROOT).split("_", -1));
    for (int split = 2; parts.get(0).equals("cache") && split < parts.size(); split++) {
      Optional<String> word =
          lookAlike(String.join("", parts.subList(split, parts.size())), CACHE_WORDS);
      if (word.isPresent()) {
        String cache = String.join(".", parts.subList(1, split));
        return Optional.of(new SettingName(spellingOf(cache, knownCaches), word.get()));
      }
    }
    return ofManager(key);
  }

  private static String spellingOf(String cache, Collection<String> knownCaches) {
    String noise = "[^\\p{L}\\p{N}*]";
    return knownCaches.stream()
        .filter(known -> known.replaceAll(noise, "").equalsIgnoreCase(cache.replaceAll(noise, "")))
        .findFirst()
        .orElse(cache);
  }

  private static Optional<SettingName> ofManager(String key) {
    Matcher element = LIST_ELEMENT.matcher(key);
    return (element.matches()
            ? lookAlike(element.group(1), LIST_WORDS)
            : lookAlike(key, MANAGER_WORDS))
        .map(word -> new SettingName("", word));
  }

  private static Optional<String> lookAlike(String text, Collection<String> candidates) {
    return candidates.stream()
        .filter(candidate -> bare(candidate).equalsIgnoreCase(bare(text)))
        .findFirst();
  }

  private static String bare(String text) {
    return text.replaceAll("[-_.]", "");
  }

  boolean isList() {
    return cache.isEmpty() && LIST_WORDS.contains(word);
  }

  /** Returns the same name for all keys that count as one setting. */
  SettingName group() {
    return switch (word) {
      case "max-entries", "pinned" -> new SettingName(cache, "budget");
      case "expire-after-access" -> new SettingName(cache, "expire-after-write");
      default -> this;
    };
  }

  String key() {
    return PREFIX + (cache.isEmpty() ? word : "cache." + cache + "." + word);
  }
}
