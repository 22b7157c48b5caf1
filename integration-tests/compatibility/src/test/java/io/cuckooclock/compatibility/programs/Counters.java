package io.cuckooclock.compatibility.programs;

import io.cuckooclock.support.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;

/**
 * A node that caches counters, whose database is the test. It obeys "read VERSIONS" and "drop N".
 */
public final class Counters {
  private Counters() {}

  /** The first two share a hash code, and so do the last two. */
  private static Object key(int number) {
    return List.of("Aa", "BB", 7L, List.of(0, 31), List.of(1, 0)).get(number);
  }

  public static void main(String[] args) throws Exception {
    try (CacheManager manager = Caching.getCachingProvider().getCacheManager()) {
      Cache<Object, String> cache = manager.getCache("counters");
      ChildJvm.serve(
          question -> {
            String[] words = question.split(" ", -1);
            return words[0].equals("drop")
                ? cache.remove(key(Integer.parseInt(words[1])))
                : read(cache, words);
          });
    }
  }

  /** Answers with each hit, or with "-" for a miss, which it fills. */
  private static String read(Cache<Object, String> cache, String[] words) {
    List<String> hits = new ArrayList<>();
    for (int number = 0; number < words.length - 1; number++) {
      String cached = cache.get(key(number));
      hits.add(cached == null ? "-" : cached);
      if (cached == null) {
        cache.put(key(number), words[number + 1]);
      }
    }
    return String.join(" ", hits);
  }
}
