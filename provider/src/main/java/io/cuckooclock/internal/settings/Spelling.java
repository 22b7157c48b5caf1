package io.cuckooclock.internal.settings;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says what to write instead of an unknown key: the key that was meant, or else all there are. */
final class Spelling {
  /** So many edits are a slip in a key of any length. */
  private static final int SLIP = 3;

  private Spelling() {}

  static String adviceFor(String key, String value) {
    String meant = Key.isOfACache(key) ? meantCacheWord(key, value) : meantKey(key, value);
    if (meant != null) {
      return "did you mean " + Text.quote(meant) + "?";
    }
    if (Key.isOfACache(key)) {
      return "a cache's keys are " + String.join(", ", Key.cacheWords());
    }
    if (key.startsWith(Key.PREFIX)) {
      return "a manager's keys are "
          + String.join(", ", Key.managerWords())
          + ", and a cache's look like \"cuckooclock.cache.NAME.budget\"";
    }
    return "write lines such as \"cuckooclock.budget = 64MB\", without sections or nesting, and"
        + " keep other settings in another file";
  }

  private static @Nullable String meantKey(String key, String value) {
    for (String spelling : List.of(key, Key.PREFIX + key)) {
      String nearest =
          Text.nearest(
              spelling, Key.managerWords().stream().map(word -> Key.PREFIX + word).toList());
      int length = nearest.length() - Key.PREFIX.length();
      if (Text.editsBetween(spelling, nearest) <= Math.max(SLIP, length / SLIP)) {
        return nearest;
      }
    }
    String word = meantCacheWord(key, value);
    if (word == null) {
      return null;
    }
    String cache = likelyCacheName(key);
    return cache.equals("*") && Key.managerWords().contains(word)
        ? Key.PREFIX + word
        : Key.CACHE_PREFIX + cache + "." + word;
  }

  private static @Nullable String meantCacheWord(String key, String value) {
    String word = key.substring(key.lastIndexOf('.') + 1);
    Key synonym = synonymOf(word, value);
    if (synonym != null) {
      return synonym.word;
    }
    for (String known : Key.cacheWords()) {
      if (key.endsWith("." + known.replace('-', '.'))) {
        return known;
      }
    }
    String nearest = Text.nearest(word, Key.cacheWords());
    return Text.editsBetween(word, nearest) <= nearest.length() / SLIP ? nearest : null;
  }

  /** Knows other caches' words, which no count of edits would lead to ours. */
  private static @Nullable Key synonymOf(String word, String value) {
    return switch (word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "")) {
      case "ttl", "timetolive", "timetoliveseconds", "expiry" -> Key.EXPIRE_AFTER_WRITE;
      case "tti", "timetoidle", "timetoidleseconds" -> Key.EXPIRE_AFTER_ACCESS;
      case "refresh", "refreshafter", "refreshahead", "refreshinterval" -> Key.REFRESH_AFTER_WRITE;
      case "jitter", "ttljitter" -> Key.EXPIRY_JITTER;
      case "entries", "maxentrieslocalheap" -> Key.MAX_ENTRIES;
      case "memory", "maxmemory", "maximumweight", "maxbytes", "maxbyteslocalheap" -> Key.BUDGET;
      case "size", "maxsize", "maximumsize", "limit", "capacity", "heap" ->
          value.matches("[\\d\\s,_\"']*") ? Key.MAX_ENTRIES : Key.BUDGET;
      case "policy", "evictionpolicy" -> Key.EVICTION;
      case "stats", "recordstats" -> Key.STATISTICS;
      default -> null;
    };
  }

  /** Returns what stands between the key's first words, as far as they are ours, and its last. */
  private static String likelyCacheName(String written) {
    String key = written.replace('[', '.').replace("]", ""); // Spring's cache[NAME]
    int start = 0;
    for (String expected : List.of("cuckooclock", "cache")) {
      int dot = key.indexOf('.', start);
      if (dot >= 0 && Text.editsBetween(key.substring(start, dot), expected) < SLIP) {
        start = dot + 1;
      }
    }
    int lastDot = key.lastIndexOf('.');
    return start < lastDot ? key.substring(start, lastDot) : "*";
  }
}
