package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds the valid key that is nearest to an unknown one. */
final class Spelling {
  private Spelling() {}

  static String suggestionFor(String key) {
    int lastDot = key.lastIndexOf('.');
    String cacheWord = nearestCacheWord(key.substring(lastDot + 1));
    if (key.startsWith(Key.CACHE_PREFIX) && lastDot > Key.CACHE_PREFIX.length()) {
      return cacheWord;
    }
    String cacheKey = Key.CACHE_PREFIX + likelyCacheName(key, lastDot) + "." + cacheWord;
    boolean onlyForCaches = key.endsWith("." + cacheWord);
    List<String> candidates = new ArrayList<>();
    for (String word : Key.words(false)) {
      candidates.add(Key.PREFIX + word);
      onlyForCaches &= !word.startsWith(cacheWord);
    }
    candidates.add(cacheKey);
    return onlyForCaches ? cacheKey : Text.nearest(key, candidates);
  }

  /** Knows Ehcache's and Caffeine's words too, which no count of edits would lead to ours. */
  private static String nearestCacheWord(String word) {
    return switch (word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "")) {
      case "ttl", "timetolive", "timetoliveseconds", "expiry" -> Key.EXPIRE_AFTER_WRITE.word;
      case "tti", "timetoidle", "timetoidleseconds" -> Key.EXPIRE_AFTER_ACCESS.word;
      case "size", "maxsize", "maximumsize", "maxentrieslocalheap" -> Key.MAX_ENTRIES.word;
      case "heap", "maximumweight", "maxbytes", "maxbyteslocalheap" -> Key.BUDGET.word;
      case "stats", "recordstats" -> Key.STATISTICS.word;
      default -> Text.nearest(word, Key.words(true));
    };
  }

  /** Returns what stands between the key's first words, as far as they are ours, and its last. */
  private static String likelyCacheName(String key, int lastDot) {
    int start = 0;
    for (String expected : List.of("cuckooclock", "cache")) {
      int dot = key.indexOf('.', start);
      if (dot >= 0 && Text.editsBetween(key.substring(start, dot), expected) <= 2) {
        start = dot + 1;
      }
    }
    return start < lastDot ? key.substring(start, lastDot) : "*";
  }
}
