package io.cuckooclock.internal.settings;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.cuckooclock.internal.budget.Limit;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the values of an Ehcache 3 file. Each method throws an {@link IllegalArgumentException}
 * whose message says how to write the value.
 */
final class EhcacheValues {
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^{}]+)}");
  private static final Pattern POSITIVE = Pattern.compile("\\+?0{0,20}[1-9]\\d{0,39}");
  private static final List<String> SIZES = List.of("B", "kB", "MB", "GB", "TB", "PB");

  private static final List<String> TIMES =
      List.of("nanos", "micros", "millis", "seconds", "minutes", "hours", "days");
  private static final List<TimeUnit> TIME_UNITS =
      List.of(NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS);

  private static final int MAX_DIMENSIONS = 8;

  private EhcacheValues() {}

  /** As in Ehcache, a system property may stand for a whole number, and for nothing else. */
  static long number(XmlElement element) {
    String text = element.text();
    Matcher property = PROPERTY.matcher(text);
    if (property.matches()) {
      text = System.getProperty(property.group(1));
      if (text == null) {
        throw new IllegalArgumentException(
            "the system property %s is not set; set it, or write the number"
                .formatted(Text.quote(property.group(1))));
      }
    }
    if (!POSITIVE.matcher(text.strip()).matches()) {
      throw new IllegalArgumentException(
          "bad value " + Text.quote(text) + "; write a whole number above 0, or ${property}");
    }
    return new BigInteger(text.strip()).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
  }

  /** A size that is too small for a budget is raised. */
  static long bytes(XmlElement heap) {
    int shift = 10 * unit(heap.attribute("unit", ""), SIZES, "entries, ");
    return Math.max(Limit.MIN_BYTES, Math.min(number(heap), Long.MAX_VALUE >> shift) << shift);
  }

  /** Ehcache's clock counts whole milliseconds too. */
  static Duration lifetime(XmlElement time) {
    TimeUnit unit = TIME_UNITS.get(unit(time.attribute("unit", "seconds"), TIMES, ""));
    long nanos = unit.toNanos(number(time));
    return nanos == Long.MAX_VALUE ? Amounts.NEVER : Duration.ofMillis(nanos / 1_000_000);
  }

  private static int unit(String unit, List<String> units, String others) {
    if (!units.contains(unit)) {
      throw new IllegalArgumentException(
          "bad unit " + Text.quote(unit) + "; write one of " + others + String.join(", ", units));
    }
    return units.indexOf(unit);
  }

  static boolean flag(XmlElement element, String attribute) {
    return Words.flag(element.attribute(attribute, "false"));
  }

  static Class<?> type(String name, ClassLoader loader) {
    String component = name;
    int dimensions = 0;
    for (; component.endsWith("[][]") && dimensions < MAX_DIMENSIONS; dimensions++) {
      component = component.substring(0, component.length() - "[]".length());
    }
    try {
      Class<?> type = name.isEmpty() ? Object.class : ClassNames.type(component, loader);
      for (; dimensions > 0; dimensions--) {
        type = type.arrayType();
      }
      return type;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("bad type " + Text.quote(name) + "; " + e.getMessage(), e);
    }
  }

  /** Returns a value as a settings file has it. */
  static String asProperty(Key key, Object value) {
    if (value instanceof Duration lifetime) {
      return lifetime.equals(Amounts.NEVER) ? "never" : Amounts.describe(lifetime);
    }
    if (key == Key.BUDGET && value instanceof Long bytes) {
      int power = Math.min(Long.numberOfTrailingZeros(bytes) / 10, SIZES.indexOf("TB"));
      return (bytes >> (10 * power)) + SIZES.get(power).toUpperCase(Locale.ROOT);
    }
    if (value instanceof Class<?> type) {
      return type.getTypeName().endsWith("[][]") ? type.getName() : type.getTypeName();
    }
    return value.toString();
  }
}
