package io.cuckooclock.compatibility.programs;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.springframework.cache.interceptor.SimpleKey;

/**
 * Each way in which the release digests a key. Many hold an enum, whose hash code differs from JVM
 * to JVM, so that only the digest can find them.
 */
@SuppressWarnings({"ImmutableEnumChecker", "JavaUtilDate"}) // pure functions; Date is a kind
public enum KeyKind {
  STRING(n -> "a long enough caf\u00e9 " + n),
  LONG(n -> -n * 10_000_000_000L),
  INTEGER(n -> -n),
  SHORT(n -> (short) -n),
  BYTE(n -> (byte) -n),
  CHARACTER(n -> (char) n),
  BOOLEAN(n -> n == 1),
  FLOAT(n -> n / 3f),
  DOUBLE(n -> n / 3d),
  BIG_INTEGER(n -> BigInteger.TEN.pow(20 + n)),
  BIG_DECIMAL(n -> BigDecimal.valueOf(n, 2)),
  UNIQUE_ID(n -> new UUID(7, n)),
  ADDRESS(n -> URI.create("urn:book:" + n)),
  LOCALE(n -> n == 1 ? Locale.UK : Locale.FRANCE),
  CURRENCY(n -> Currency.getInstance(n == 1 ? "GBP" : "EUR")),
  CLASS(n -> n == 1 ? String.class : Long.class),
  ENUM(DayOfWeek::of),

  DATE(n -> new Date(n)),
  SQL_TIMESTAMP(n -> new Timestamp(n)),
  INSTANT(n -> Instant.ofEpochSecond(n, 5)),
  LOCAL_DATE(n -> LocalDate.of(2030, 1, n)),
  LOCAL_TIME(n -> LocalTime.of(n, 30)),
  LOCAL_DATE_TIME(n -> LocalDateTime.of(2030, 1, n, 12, 30)),
  OFFSET_DATE_TIME(n -> OffsetDateTime.of(2030, 1, n, 12, 30, 0, 0, ZoneOffset.UTC)),
  ZONED_DATE_TIME(n -> Instant.ofEpochSecond(n).atZone(ZoneId.of("Europe/Paris"))),
  YEAR_MONTH(n -> YearMonth.of(2030, n)),
  DURATION(Duration::ofSeconds),
  PERIOD(Period::ofDays),
  ZONE(n -> ZoneId.of(n == 1 ? "Europe/Paris" : "Asia/Tokyo")),

  LIST(n -> Arrays.asList("a", null, DayOfWeek.of(n))),
  SET(n -> Set.of("a", DayOfWeek.of(n))),
  MAP(n -> Map.of("a", DayOfWeek.of(n), "b", 2L)),
  OPTIONAL(n -> List.of(Optional.empty(), Optional.of(DayOfWeek.of(n)))),

  PLAIN_RECORD(n -> new Pair("a", n)),
  NESTED_RECORD(n -> new Pair(0, new Pair(DayOfWeek.of(n), null))),
  DEEPEST_RECORD(n -> nest(DayOfWeek.of(n), 8)),
  OBJECTS_HASH_BEAN(n -> new Bean(Hash.OBJECTS, n)),
  KOTLIN_BEAN(n -> new Bean(Hash.KOTLIN, n)),
  LOMBOK_BEAN(n -> new Bean(Hash.LOMBOK, n)),

  SPRING_ARGUMENTS(n -> new SimpleKey("a", n)),
  SPRING_ARGUMENTS_WITH_ENUM(n -> new SimpleKey("a", null, DayOfWeek.of(n))),
  SPRING_ARRAYS(n -> new SimpleKey(new String[] {"a"}, new int[] {3, n}, new byte[] {4})),

  HIBERNATE_ID(n -> HibernateKeys.ofId(n, null)),
  HIBERNATE_TENANTS_ID(n -> HibernateKeys.ofId(n, "tenant")),
  HIBERNATE_COMPOSITE_ID(HibernateKeys::ofCompositeId),
  HIBERNATE_NATURAL_ID(HibernateKeys::ofNaturalId),
  HIBERNATE_COMPOUND_NATURAL_ID(HibernateKeys::ofCompoundNaturalId),

  NO_DIGEST(n -> new Bean(Hash.OWN, n));

  private final IntFunction<Object> keys;

  KeyKind(IntFunction<Object> keys) {
    this.keys = keys;
  }

  /** Returns the first or the second key of this kind. */
  Object key(int number) {
    return keys.apply(number);
  }

  private static Object nest(Object core, int depth) {
    return depth == 0 ? core : new Pair(depth, nest(core, depth - 1));
  }

  private record Pair(Object first, Object second) {}

  private enum Hash {
    OBJECTS,
    KOTLIN,
    LOMBOK,
    OWN
  }

  /** Its hash code is the one that a generator would write, or one that none does. */
  private static final class Bean {
    private final Hash style;
    private final String nothing = null;
    private final Long boxed = 7L;
    private final boolean flag = true;
    private final int number;

    Bean(Hash style, int number) {
      this.style = style;
      this.number = number;
    }

    @Override
    public boolean equals(Object object) {
      return object instanceof Bean other
          && style == other.style
          && Objects.equals(nothing, other.nothing)
          && boxed.equals(other.boxed)
          && flag == other.flag
          && number == other.number;
    }

    @Override
    public int hashCode() {
      return switch (style) {
        case OBJECTS -> Objects.hash(style, nothing, boxed, flag, number);
        case KOTLIN -> fold(0, 31, style, 0, boxed, flag, number);
        // Primitives, then boxes, then the rest; 79 stands for true and 43 for null.
        case LOMBOK -> fold(1, 59, 79, number, boxed, style, 43);
        case OWN -> number;
      };
    }

    private static int fold(int seed, int multiplier, Object... terms) {
      int hash = seed;
      for (Object term : terms) {
        hash = hash * multiplier + term.hashCode();
      }
      return hash;
    }
  }
}
