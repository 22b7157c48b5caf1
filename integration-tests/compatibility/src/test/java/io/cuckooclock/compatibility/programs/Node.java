package io.cuckooclock.compatibility.programs;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.support.ChildJvm;
import java.util.List;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.hibernate.cache.spi.support.SimpleTimestamper;

/** A node that obeys "COMMAND CACHE KIND", on the first and the second key of that kind. */
public final class Node {
  private Node() {}

  public static void main(String[] args) throws Exception {
    try (CacheManager manager = Caching.getCachingProvider().getCacheManager()) {
      ChildJvm.serve(
          question -> {
            if (question.equals("state")) {
              return manager.unwrap(CuckooClockManager.class).usage().invalidation().state();
            }
            String[] words = question.split(" ", -1);
            return answer(words[0], manager.getCache(words[1]), KeyKind.valueOf(words[2]));
          });
    }
  }

  /** Answers with the numbers of the keys that are held afterwards, or with their values. */
  private static List<?> answer(String command, Cache<Object, Object> cache, KeyKind kind) {
    switch (command) {
      case "load" -> {
        // A put after a miss is a load, which is not sent.
        Stream.of(kind.key(1), kind.key(2))
            .filter(key -> cache.get(key) == null)
            .forEach(key -> cache.put(key, "old"));
      }
      case "getAndPut" -> cache.getAndPut(kind.key(1), "new");
      case "remove" -> cache.remove(kind.key(1));
      case "clear" -> cache.clear();
      case "stamp" -> cache.put(kind.key(1), SimpleTimestamper.next());
      case "values" -> {
        return Stream.of(1, 2).map(number -> cache.get(kind.key(number))).toList();
      }
      case "held" -> {}
      default -> throw new IllegalArgumentException(command);
    }
    return Stream.of(1, 2).filter(number -> cache.containsKey(kind.key(number))).toList();
  }
}
