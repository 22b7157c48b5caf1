package io.cuckooclock.internal.settings;

import io.cuckooclock.internal.budget.Limit;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads sizes, counts, shares and durations. Each method throws an {@link IllegalArgumentException}
 * whose message says how to write the value.
 */
final class Amounts {
  /** The lifetime of entries that do not expire. */
  static final Duration NEVER = Duration.ofSeconds(Long.MAX_VALUE);

  private static final int MAX_LENGTH = 64;
  private static final int LEAST_BARE_RESERVE = 1024;
  private static final long MAX_MILLIS = Long.MAX_VALUE / 1_000_000;
  private static final Pattern NUMBER_AND_UNIT =
      Pattern.compile("\\+?(\\d+(?:\\.\\d+)?|\\.\\d+) ?([a-z%]*) ?");
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile("\\+?(\\d+|[1-9]\\d{0,2}([,' ]\\d{3})+)");

  private static final String SIZES =
      "write a size such as 64MB or 1.5GB, or a share of the heap such as 25%";
  private static final String DURATIONS =
      "write a duration such as 500ms, 30s, 10m, 2h, 1d or PT10M";

  private Amounts() {}

  /** Leaves the upper bound to the caller, as a later source may replace the value. */
  static long bytes(String text) {
    Matcher amount = size(text, SIZES);
    BigDecimal number = new BigDecimal(amount.group(1));
    String unit = amount.group(2);
    long bytes = whole(number.multiply(bytesIn(unit)), Long.MAX_VALUE, SIZES);
    if (bytes < Limit.MIN_BYTES) {
      if (!unit.isEmpty() || number.signum() == 0) {
        throw Limit.tooSmall(bytes);
      }
      String meant =
          number.compareTo(BigDecimal.ONE) < 0
              ? number.movePointRight(2).toPlainString() + "%"
              : amount.group(1) + "MB";
      throw new IllegalArgumentException(
          "without a unit it counts bytes, and is too small to work; did you mean " + meant + "?");
    }
    return bytes;
  }

  /** A size that may be zero, and is no share: that could be of the heap or of the budget. */
  static long reserve(String text) {
    String advice = "write a size such as 512KB or 2MB, or 0";
    Matcher amount = size(text, advice);
    BigDecimal number = new BigDecimal(amount.group(1));
    if (amount.group(2).equals("%")) {
      throw new IllegalArgumentException(advice);
    }
    long bytes = whole(number.multiply(bytesIn(amount.group(2))), Long.MAX_VALUE, advice);
    if (amount.group(2).isEmpty() && number.signum() > 0 && bytes < LEAST_BARE_RESERVE) {
      throw new IllegalArgumentException(
          "without a unit it counts bytes, and not entries; " + advice);
    }
    return bytes;
  }

  private static Matcher size(String text, String advice) {
    Matcher amount = NUMBER_AND_UNIT.matcher(withoutComma(withoutGrouping(plain(text))));
    if (!amount.matches()) {
      throw new IllegalArgumentException(advice);
    }
    return amount;
  }

  private static BigDecimal bytesIn(String unit) {
    return switch (unit) {
      case "", "b", "byte", "bytes" -> BigDecimal.ONE;
      case "k", "kb", "ki", "kib" -> BigDecimal.valueOf(1L << 10);
      case "m", "mb", "mi", "mib" -> BigDecimal.valueOf(1L << 20);
      case "g", "gb", "gi", "gib" -> BigDecimal.valueOf(1L << 30);
      case "t", "tb", "ti", "tib" -> BigDecimal.valueOf(1L << 40);
      case "%" -> BigDecimal.valueOf(Limit.maxHeap()).movePointLeft(2);
      default -> throw new IllegalArgumentException(SIZES);
    };
  }

  static long count(String text) {
    String digits = plain(text);
    if (!WHOLE_NUMBER.matcher(digits).matches()) {
      throw new IllegalArgumentException(
          "write a whole number such as 10000; for a limit in bytes, set \"budget\"");
    }
    String noLimit = "for no limit, set \"pinned\" to true";
    long count = whole(new BigDecimal(digits.replaceAll("\\D", "")), Long.MAX_VALUE, noLimit);
    if (count == 0) {
      throw new IllegalArgumentException("it must be at least 1; " + noLimit);
    }
    return count;
  }

  /** Returns a duration that may be zero or {@link #NEVER}. */
  static Duration lifetime(String text) {
    if (text.equals("0") || text.equals("-1")) {
      // Other caches read these as "never", and 0s here would store nothing.
      throw new IllegalArgumentException(
          "for entries that do not expire, write never; else " + DURATIONS);
    }
    return text.equalsIgnoreCase("never") ? NEVER : duration(text, DURATIONS + ", or never");
  }

  /** Returns a duration that is positive, or {@link #NEVER}. */
  static Duration refreshAge(String text) {
    if (text.equalsIgnoreCase("never")) {
      return NEVER;
    }
    Duration age = text.equals("0") ? Duration.ZERO : duration(text, DURATIONS + ", or never");
    if (age.isZero()) {
      throw new IllegalArgumentException(
          "it must be longer than zero; for no refresh, write never");
    }
    return age;
  }

  /** Returns a percentage of at most 50 as a share of 1. */
  static double jitter(String text) {
    Matcher amount = NUMBER_AND_UNIT.matcher(withoutComma(plain(text)));
    if (amount.matches()) {
      double share = new BigDecimal(amount.group(1)).movePointLeft(2).doubleValue();
      if (amount.group(2).equals("%") ? share <= 0.5 : share == 0) {
        return share;
      }
    }
    throw new IllegalArgumentException("write a percentage from 0% to 50%, such as 10%");
  }

  /** Returns a duration that is finite and positive. */
  static Duration period(String text) {
    Duration period = duration(text, DURATIONS);
    if (period.isZero()) {
      throw new IllegalArgumentException("it must be longer than zero");
    }
    return period;
  }

  /** Returns a duration that is finite and positive, and may be shorter than a millisecond. */
  static Duration cost(String text) {
    String advice = "write a duration such as 250us, 50ms or 2s";
    long nanos = whole(millis(text, advice).movePointRight(6), Long.MAX_VALUE, advice);
    if (nanos == 0) {
      throw new IllegalArgumentException("it must be longer than zero");
    }
    return Duration.ofNanos(nanos);
  }

  /** Writes a duration in the largest unit that it is a whole number of. */
  static String describe(Duration duration) {
    if (duration.toNanosPart() % 1_000_000 != 0) {
      return TimeUnit.MICROSECONDS.convert(duration) + "us";
    }
    long millis = TimeUnit.MILLISECONDS.convert(duration);
    for (String unit : new String[] {"d", "h", "m", "s"}) {
      long length = millisIn(unit, DURATIONS);
      if (millis >= length && millis % length == 0) {
        return millis / length + unit;
      }
    }
    return millis + "ms";
  }

  private static BigDecimal millis(String text, String advice) {
    String plain = withoutComma(plain(text));
    return plain.startsWith("p") ? isoMillis(plain, advice) : sumOfParts(plain, advice);
  }

  private static Duration duration(String text, String advice) {
    BigDecimal millis = millis(text, advice);
    if (millis.signum() > 0 && millis.compareTo(BigDecimal.ONE) < 0) {
      throw new IllegalArgumentException("the shortest duration is 1ms");
    }
    return Duration.ofMillis(whole(millis, MAX_MILLIS, advice));
  }

  private static BigDecimal isoMillis(String text, String advice) {
    try {
      Duration duration = Duration.parse(text);
      return BigDecimal.valueOf(duration.getSeconds())
          .add(BigDecimal.valueOf(duration.getNano(), 9))
          .movePointRight(3);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(advice, e);
    }
  }

  /** Adds up the parts of a text such as {@code 1h 30m}. */
  private static BigDecimal sumOfParts(String text, String advice) {
    BigDecimal millis = BigDecimal.ZERO;
    Matcher part = NUMBER_AND_UNIT.matcher(text);
    do {
      if (!part.lookingAt()) {
        throw new IllegalArgumentException(advice);
      }
      String number = part.group(1);
      if (part.group(2).isEmpty()) {
        throw new IllegalArgumentException(
            number.equals(text)
                ? "it needs a unit, as in " + number + "ms, " + number + "s or " + number + "m"
                : advice);
      }
      BigDecimal unit =
          part.group(2).equals("us")
              ? new BigDecimal("0.001")
              : BigDecimal.valueOf(millisIn(part.group(2), advice));
      millis = millis.add(new BigDecimal(number).multiply(unit));
      part.region(part.end(), text.length());
    } while (part.regionStart() < text.length());
    return millis;
  }

  private static long millisIn(String unit, String advice) {
    return switch (unit) {
      case "ms", "millis", "millisecond", "milliseconds" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      default -> throw new IllegalArgumentException(advice);
    };
  }

  /** Returns the text in lower case, with plain single spaces and no underscores. */
  private static String plain(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("it is longer than " + MAX_LENGTH + " characters");
    }
    if (text.matches("(?i)(p.*)?-[\\d.p].*")) {
      throw new IllegalArgumentException("it must not be negative");
    }
    return text.toLowerCase(Locale.ROOT).replace("_", "").replaceAll("\\h+", " ");
  }

  /** Two or more separators can only group thousands; a single one may be a decimal comma. */
  private static String withoutGrouping(String text) {
    return text.matches("[1-9]\\d{0,2}([,' ]\\d{3}){2,}[a-z ]*")
        ? text.replaceAll("[,' ]", "")
        : text;
  }

  private static String withoutComma(String text) {
    if (text.matches(".*\\d,\\d.*")) {
      throw new IllegalArgumentException(
          "a comma may mark decimals or thousands; write "
              + Text.quote(text.replace(',', '.'))
              + " or "
              + Text.quote(text.replace(",", "")));
    }
    return text;
  }

  private static long whole(BigDecimal amount, long max, String advice) {
    if (amount.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new IllegalArgumentException("it is too large; " + advice);
    }
    return amount.longValue();
  }
}
