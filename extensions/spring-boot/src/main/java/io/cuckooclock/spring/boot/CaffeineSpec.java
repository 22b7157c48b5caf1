package io.cuckooclock.spring.boot;

import static io.cuckooclock.internal.spring.Settings.quote;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Caffeine's specification of a cache, as settings of ours. The syntax is that of Caffeine's own
 * parser. Where that would fail, only the faulty option is left out.
 */
final class CaffeineSpec {
  static final String PROPERTY = "spring.cache.caffeine.spec";

  private static final String WRITE = "expire-after-write";
  private static final String ACCESS = "expire-after-access";
  private static final String REFRESH = "refresh-after-write";
  private static final long FOREVER_MILLIS = TimeUnit.NANOSECONDS.toMillis(Long.MAX_VALUE);

  private final boolean hasBudget;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, Long> millis = new LinkedHashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final List<String> taken = new ArrayList<>();
  private final List<String> refused = new ArrayList<>();
  private boolean storesNothing;

  /** With a budget, the caches share that and get no limit of their own. */
  CaffeineSpec(String text, boolean hasBudget) {
    this.hasBudget = hasBudget;
    for (String part : text.split(",", -1)) {
      String option = part.strip();
      try {
        if (!option.isEmpty()) {
          take(option);
        }
      } catch (IllegalArgumentException e) {
        refused.add(quote(option) + ": " + e.getMessage());
      }
    }
    if (storesNothing) {
      millis.put(WRITE, 0L);
    }
    millis.forEach(
        (word, time) -> settings.put(word, time >= FOREVER_MILLIS ? "never" : time + "ms"));
    Long lifetime = millis.get(WRITE);
    if (millis.containsKey(REFRESH)
        && (lifetime == null || lifetime >= FOREVER_MILLIS || lifetime <= millis.get(REFRESH))) {
      refused.add(
          "refreshAfterWrite: it reaches only caches with a longer lifetime from the write; add a"
              + " longer expireAfterWrite");
    }
  }

  /** By the word that ends a cache's key. */
  Map<String, String> settings() {
    return settings;
  }

  boolean expires() {
    return millis.containsKey(WRITE) || millis.containsKey(ACCESS);
  }

  /** Each option that was taken, and the key that says the same. */
  List<String> taken() {
    return taken;
  }

  /** Each option that was not taken, and why. */
  List<String> refused() {
    return refused;
  }

  private void take(String option) {
    String[] parts = option.split("=", 2);
    String key = parts[0].strip();
    String value = parts.length == 1 ? null : parts[1].strip();
    require(!seen.contains(key), "it is set twice, and the first counts");
    String word =
        switch (key) {
          case "expireAfterWrite" -> setTime(WRITE, value);
          case "expireAfterAccess" -> setTime(ACCESS, value);
          case "refreshAfterWrite" -> setTime(REFRESH, value);
          case "maximumSize" -> setSize(number(value));
          case "recordStats" -> {
            require(value == null, "it takes no value");
            settings.put("statistics", "true");
            yield "statistics";
          }
          case "initialCapacity" -> throw refusal("tables grow by themselves; drop it");
          case "maximumWeight" -> throw refusal("set \"cuckooclock.budget\" in bytes instead");
          case "softValues", "weakValues" ->
              throw refusal("values are held strongly, within \"cuckooclock.budget\"; drop it");
          case "weakKeys" ->
              throw refusal("keys are held strongly, and compared by equals; drop it");
          default -> throw refusal("Caffeine has no such option");
        };
    seen.add(key);
    taken.add(quote(option) + " as " + word);
  }

  private String setTime(String word, @Nullable String value) {
    long time = TimeUnit.MILLISECONDS.convert(duration(value));
    require(time > 0 || !word.equals(REFRESH), "it must be at least a millisecond");
    millis.put(word, time);
    return word;
  }

  private String setSize(long entries) {
    require(!hasBudget, "\"cuckooclock.budget\" is set, and the caches share that; drop it");
    if (entries == 0) {
      storesNothing = true;
      return "a lifetime of zero";
    }
    settings.put("max-entries", Long.toString(entries));
    return "max-entries";
  }

  private static Duration duration(@Nullable String value) {
    String forms = "write a whole number and one of d, h, m and s, or a form such as PT0.5S";
    if (value == null || value.isEmpty()) {
      throw refusal(forms);
    }
    if (value.contains("p") || value.contains("P")) {
      try {
        Duration duration = Duration.parse(value);
        require(!duration.isNegative(), "it must not be negative");
        return duration;
      } catch (DateTimeParseException e) {
        throw refusal(forms);
      }
    }
    int last = value.length() - 1;
    TimeUnit unit =
        switch (Character.toLowerCase(value.charAt(last))) {
          case 'd' -> TimeUnit.DAYS;
          case 'h' -> TimeUnit.HOURS;
          case 'm' -> TimeUnit.MINUTES;
          case 's' -> TimeUnit.SECONDS;
          default -> throw refusal(forms);
        };
    return Duration.ofNanos(unit.toNanos(number(value.substring(0, last), forms)));
  }

  private static long number(@Nullable String value) {
    return number(value == null ? "" : value, "write a whole number");
  }

  /** Underscores may stand between digits. */
  private static long number(String digits, String advice) {
    try {
      long number = Long.parseLong(digits.replaceAll("(?<=\\d)_++(?=\\d)", ""));
      require(number >= 0, "it must not be negative");
      return number;
    } catch (NumberFormatException e) {
      throw refusal(advice);
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw refusal(problem);
    }
  }

  private static IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException(problem);
  }
}
