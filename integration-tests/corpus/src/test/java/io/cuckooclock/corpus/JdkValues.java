package io.cuckooclock.corpus;

import static io.cuckooclock.corpus.Data.age;
import static io.cuckooclock.corpus.Data.dates;
import static io.cuckooclock.corpus.Data.pairs;
import static io.cuckooclock.corpus.Data.text;
import static io.cuckooclock.corpus.Data.texts;
import static io.cuckooclock.corpus.Data.tokens;
import static io.cuckooclock.corpus.Sample.fixed;
import static io.cuckooclock.corpus.Sample.kept;
import static io.cuckooclock.corpus.Sample.mutable;

import io.cuckooclock.corpus.Sample.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.text.Collator;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.crypto.spec.SecretKeySpec;

/** The JDK's own values. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete", "UnnecessaryStringBuilder"})
final class JdkValues {
  private JdkValues() {}

  record Stamped(long id, ZonedDateTime at) {}

  record Formatted(String text, DateTimeFormatter format, Locale locale, Clock clock) {}

  static List<Sample<?>> all() {
    return List.of(
        kept("String", Data::text),
        kept("BigDecimal", i -> new BigDecimal("12345678901234567890." + i)),
        kept("BigInteger", i -> BigInteger.valueOf(i).pow(20)),
        kept("UUID", i -> new UUID(i, i)),
        kept("URI", i -> URI.create("https://example.com/a/" + i + "?b=c#d")),
        kept("Path", i -> Path.of("reports", text(i))),
        kept("InetSocketAddress", i -> new InetSocketAddress(InetAddress.getLoopbackAddress(), i)),
        kept("Pattern", i -> Pattern.compile("a+" + i), p -> p.matcher("aa1000").matches()),
        kept("Instant", Instant::ofEpochSecond),
        kept("LocalDateTime", i -> LocalDateTime.ofEpochSecond(i, i, ZoneOffset.UTC)),
        kept("Duration", Duration::ofSeconds),
        kept("Period", Period::ofDays),
        kept("YearMonth", i -> YearMonth.of(i, 1)),
        kept("a time in UTC", JdkValues::stamped),
        kept("a time in GMT+2", i -> Instant.ofEpochSecond(i).atZone(ZoneId.of("GMT+2"))),
        kept(
            "a time in a parsed region",
            i -> Instant.ofEpochSecond(i).atZone(ZoneId.of(String.join("/", "Europe", "Zurich")))),
        kept(
            "a time at an odd offset",
            i -> Instant.EPOCH.atOffset(ZoneOffset.ofTotalSeconds(i + 30))),
        kept(
            "a new formatter, locale and clock",
            JdkValues::formatted,
            f -> f.format().format(LocalDate.now(f.clock())) + f.locale()),
        kept("Currency and Locale", i -> List.of(Currency.getInstance("CHF"), Locale.GERMANY, i)),
        kept("Optional of a string", i -> Optional.of(text(i))),
        kept("List.copyOf", i -> List.copyOf(texts(i, 1_000))),
        kept("Set.copyOf", i -> Set.copyOf(texts(i)), Data::sorted),
        kept("Map.copyOf", i -> Map.copyOf(pairs(i)), Data::sorted),
        kept("Stream.toList", i -> texts(i).stream().toList()),
        kept("Map.entry", i -> Map.entry(text(i), i)),
        kept("emptyList", i -> Collections.emptyList()),
        kept("a lambda", i -> (Supplier<Integer>) () -> i, Supplier::get),
        mutable("byte[]", i -> new byte[i], Arrays::hashCode, bytes -> bytes[0]++),
        mutable("int[][]", i -> new int[][] {{i}, {i, i}}, Arrays::deepToString, a -> a[1][0]++),
        mutable("Object[]", i -> dates(i).toArray(), Arrays::toString, a -> age((Date) a[0])),
        mutable("Date", i -> new Date(i), Date::getTime, Data::age),
        mutable("Timestamp", i -> Timestamp.from(Instant.ofEpochSecond(i, 123_456_789)), Data::age),
        mutable(
            "Calendar",
            i -> GregorianCalendar.from(stamped(i).at()),
            Calendar::getTimeInMillis,
            c -> c.add(Calendar.YEAR, 1)),
        mutable(
            "TimeZone",
            i -> TimeZone.getTimeZone("Europe/Zurich"),
            TimeZone::getID,
            zone -> zone.setID("other")),
        mutable("StringBuilder", i -> new StringBuilder(text(i)), builder -> builder.append('!')),
        mutable("BitSet", i -> BitSet.valueOf(new long[] {i, i}), bits -> bits.flip(3)),
        mutable("ByteBuffer", ByteBuffer::allocate, ByteBuffer::hashCode, b -> b.put(0, (byte) 1)),
        mutable("ArrayList", Data::texts, List::clear),
        mutable("LinkedList", i -> new LinkedList<>(texts(i)), List::clear),
        mutable("Vector", i -> new Vector<>(texts(i)), List::clear),
        mutable("Arrays.asList", i -> Arrays.asList(text(i), "b"), list -> list.set(1, "c")),
        mutable("ArrayDeque", i -> new ArrayDeque<>(texts(i)), ArrayDeque::pop),
        mutable(
            "PriorityQueue",
            i -> new PriorityQueue<>(texts(i)),
            PriorityQueue::peek,
            PriorityQueue::poll),
        mutable("HashSet", i -> new HashSet<>(texts(i)), Data::sorted, Set::clear),
        mutable(
            "a HashSet by identity",
            i -> new HashSet<>(tokens()),
            set -> set.stream().filter(set::contains).count(),
            Set::clear),
        mutable("LinkedHashSet", i -> new LinkedHashSet<>(texts(i)), Set::clear),
        mutable("TreeSet", i -> new TreeSet<>(texts(i)), TreeSet::pollFirst),
        mutable("a collated TreeSet", JdkValues::collated, NavigableSet::pollFirst),
        mutable("EnumSet", i -> EnumSet.of(DayOfWeek.MONDAY), set -> set.add(DayOfWeek.FRIDAY)),
        mutable("HashMap", i -> new HashMap<>(pairs(i)), Data::sorted, Map::clear),
        mutable("LinkedHashMap", Data::pairs, Map::clear),
        mutable("TreeMap", i -> new TreeMap<>(pairs(i)), TreeMap::pollFirstEntry),
        mutable("Hashtable", i -> new Hashtable<>(pairs(i)), Data::sorted, Map::clear),
        mutable("EnumMap", i -> new EnumMap<>(Map.of(DayOfWeek.MONDAY, text(i))), Map::clear),
        mutable("Properties", JdkValues::properties, Data::sorted, Properties::clear),
        mutable(
            "ConcurrentHashMap", i -> new ConcurrentHashMap<>(pairs(i)), Data::sorted, Map::clear),
        mutable("ConcurrentSkipListMap", i -> new ConcurrentSkipListMap<>(pairs(i)), Map::clear),
        mutable("CopyOnWriteArrayList", i -> new CopyOnWriteArrayList<>(texts(i)), List::clear),
        mutable("CopyOnWriteArraySet", i -> new CopyOnWriteArraySet<>(texts(i)), Set::clear),
        mutable("synchronizedList", i -> Collections.synchronizedList(texts(i)), List::clear),
        mutable("synchronizedMap", i -> Collections.synchronizedMap(pairs(i)), Map::clear),
        mutable(
            "unmodifiableList", i -> Collections.unmodifiableList(dates(i)), l -> age(l.get(0))),
        mutable("List.of dates", i -> List.copyOf(dates(i)), list -> age(list.get(0))),
        mutable("Optional of a list", i -> Optional.of(texts(i)), o -> o.orElseThrow().clear()),
        mutable("SimpleEntry", i -> new AbstractMap.SimpleEntry<>(text(i), 1), e -> e.setValue(2)),
        mutable(
            "groupingBy",
            i -> texts(i).stream().collect(Collectors.groupingBy(String::length)),
            Map::clear),
        mutable("subList", i -> texts(i).subList(2, 9), List::clear).that(Outcome.STAND_IN),
        mutable("keySet", i -> pairs(i).keySet(), Set::clear).that(Outcome.STAND_IN),
        mutable(
            "summary statistics", i -> IntStream.range(0, i).summaryStatistics(), s -> s.accept(1)),
        mutable(
            "SoftReference",
            i -> new SoftReference<>(texts(i)),
            SoftReference::get,
            soft -> soft.get().clear()),
        mutable(
            "an exception",
            i -> new IllegalStateException(text(i), new IOException()),
            e -> e + " " + e.getCause() + e.getSuppressed().length,
            e -> e.addSuppressed(new Error())),
        fixed(
            "SecretKeySpec",
            i -> new SecretKeySpec(new byte[32], "AES"),
            key -> key.getEncoded().length),
        mutable("AtomicInteger", AtomicInteger::new, AtomicInteger::incrementAndGet)
            .that(Outcome.WARNS),
        fixed("CompletableFuture", CompletableFuture::completedFuture).that(Outcome.FAILS),
        fixed("InputStream", i -> new ByteArrayInputStream(new byte[i])).that(Outcome.FAILS),
        fixed("WeakHashMap", i -> new WeakHashMap<>(pairs(i))).that(Outcome.FAILS));
  }

  static Stamped stamped(int number) {
    return new Stamped(number, Instant.ofEpochSecond(number, 1).atZone(ZoneId.of("UTC")));
  }

  private static Formatted formatted(int number) {
    return new Formatted(
        text(number),
        DateTimeFormatter.ofPattern("dd.MM.yyyy"),
        new Locale.Builder().setLanguage("de").setRegion("CH").build(),
        Clock.fixed(Instant.ofEpochSecond(number), ZoneOffset.UTC));
  }

  private static NavigableSet<String> collated(int number) {
    TreeSet<String> names = new TreeSet<>(Collator.getInstance(Locale.GERMAN));
    names.addAll(texts(number));
    return names;
  }

  private static Properties properties(int number) {
    Properties properties = new Properties();
    properties.putAll(pairs(number));
    return properties;
  }
}
