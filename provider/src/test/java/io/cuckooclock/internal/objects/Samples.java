package io.cuckooclock.internal.objects;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makers of the JDK's values and collections. Two calls of one maker share nothing of their own.
 */
@SuppressWarnings({
  "JdkObsolete",
  "JavaUtilDate",
  "UnnecessaryStringBuilder",
  "serial"
}) // they are what applications cache
public final class Samples {
  private static final long MILLIS = 1_700_000_000_123L;

  private Samples() {}

  /** A value, made anew on each call. */
  public record Sample(String name, Supplier<Object> maker) {
    public Object make() {
      return maker.get();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Returns a sample named after its class. */
  public static Sample sample(Supplier<Object> maker) {
    return new Sample(maker.get().getClass().getTypeName(), maker);
  }

  /** Returns a string that no one else holds. */
  public static String text(int number) {
    return "element " + (100_000 + number);
  }

  public static Stream<Sample> values() {
    return Stream.<Supplier<Object>>of(
            () -> new BigInteger("123456789012345678901234567890"),
            () -> BigInteger.ONE.shiftLeft(128).negate(),
            () -> new BigDecimal("1234.56"),
            () -> new BigDecimal("0.05"),
            () -> new BigDecimal(BigInteger.valueOf(123_456), 2),
            () -> new BigDecimal("12345678901234567890123456789.01"),
            () -> Instant.ofEpochMilli(MILLIS),
            () -> Duration.ofSeconds(90),
            () -> Period.ofDays(3),
            () -> YearMonth.of(2024, 2),
            () -> LocalDate.of(2024, 2, 29),
            Samples::moment,
            () -> moment().atOffset(ZoneOffset.ofHours(2)),
            () -> moment().toLocalTime().atOffset(ZoneOffset.UTC),
            () -> moment().atZone(ZoneId.of("Europe/Zurich")),
            () -> new UUID(1, 2),
            () -> new Date(MILLIS),
            () -> java.sql.Date.valueOf(LocalDate.of(2024, 2, 29)),
            () -> new Time(MILLIS),
            () -> Timestamp.valueOf(moment()),
            () -> new Timestamp(-MILLIS),
            () -> Optional.of(text(1)),
            () -> Optional.of(new Date(MILLIS)),
            () -> OptionalLong.of(7),
            () -> ByteBuffer.wrap(new byte[300], 10, 20),
            () -> ByteBuffer.allocate(300).putLong(42).flip().asReadOnlyBuffer(),
            () -> new StringBuilder().append(text(1)).append(text(2)),
            () -> new StringBuilder("Ω").append(text(1)),
            () -> new StringBuffer(text(1)),
            () -> BitSet.valueOf(new long[] {1, 2, 3}),
            () -> IntStream.of(1, 4).summaryStatistics(),
            () -> IntStream.of(1, 4).asLongStream().summaryStatistics(),
            () -> IntStream.of(1, 4).asDoubleStream().summaryStatistics(),
            () -> new AtomicLong(5),
            () -> new AtomicReference<>(text(1)),
            () -> URI.create("https://example.org/books/" + text(1).length() + "?page=2"),
            () -> Map.entry(text(1), new Date(MILLIS)),
            () -> new AbstractMap.SimpleEntry<>(text(1), new Date(MILLIS)),
            () -> new AbstractMap.SimpleImmutableEntry<>(text(1), new Date(MILLIS)),
            () -> EnumSet.of(DayOfWeek.MONDAY),
            () -> EnumSet.of(Character.UnicodeScript.GREEK),
            () -> new EnumMap<>(Map.of(DayOfWeek.MONDAY, new Date(MILLIS))),
            () -> Collections.singletonList(new Date(MILLIS)),
            () -> Collections.singleton(new Date(MILLIS)),
            () -> Collections.singletonMap(text(1), new Date(MILLIS)))
        .map(Samples::sample);
  }

  /** Each kind of collection and map at each size, holding dates: comparable, but mutable. */
  public static Stream<Sample> collections(int... sizes) {
    return Arrays.stream(sizes)
        .boxed()
        .flatMap(
            size ->
                kinds()
                    .map(kind -> sample(() -> kind.apply(size)))
                    .map(sample -> new Sample(sample.name() + " of " + size, sample.maker())));
  }

  private static Stream<IntFunction<Object>> kinds() {
    return Stream.of(
        size -> fill(new ArrayList<>(), size),
        size -> fill(new LinkedList<>(), size),
        size -> fill(new Vector<>(), size),
        size -> fill(new Stack<>(), size),
        size -> fill(new CopyOnWriteArrayList<>(), size),
        size -> Arrays.asList(dates(size).toArray()),
        size -> List.copyOf(dates(size)),
        size -> dates(size).stream().toList(),
        size -> Set.copyOf(dates(size)),
        size -> fill(new HashSet<>(), size),
        size -> fill(new LinkedHashSet<>(), size),
        size -> fill(new TreeSet<>(), size),
        size -> fill(new TreeSet<>(Comparator.<Date>reverseOrder()), size),
        size -> fill(new CopyOnWriteArraySet<>(), size),
        size -> fill(ConcurrentHashMap.newKeySet(), size),
        size -> fill(new ArrayDeque<>(), size),
        size -> fill(new PriorityQueue<>(), size),
        size -> fill(new ConcurrentLinkedQueue<>(), size),
        size -> fill(new ConcurrentLinkedDeque<>(), size),
        size -> fill(new ArrayBlockingQueue<>(size + 5), size),
        size -> fill(new LinkedBlockingQueue<>(), size),
        size -> fill(new LinkedBlockingDeque<>(), size),
        size -> fill(new PriorityBlockingQueue<>(), size),
        size -> fill(new HashMap<>(), size),
        size -> fill(new LinkedHashMap<>(), size),
        size -> fill(new TreeMap<>(), size),
        size -> fill(new Hashtable<>(), size),
        size -> iterated(fill(new Properties(), size)),
        size -> iterated(new Properties(iterated(fill(new Properties(), size)))),
        size -> fill(new IdentityHashMap<>(), size),
        size -> fill(new ConcurrentHashMap<>(), size),
        size -> Map.copyOf(fill(new HashMap<>(), size)),
        size -> Collections.unmodifiableCollection(fill(new ArrayList<>(), size)),
        size -> Collections.unmodifiableList(fill(new ArrayList<>(), size)),
        size -> Collections.unmodifiableList(fill(new LinkedList<>(), size)),
        size -> Collections.unmodifiableSet(fill(new HashSet<>(), size)),
        size -> Collections.unmodifiableSortedSet(fill(new TreeSet<>(), size)),
        size -> Collections.unmodifiableNavigableSet(fill(new TreeSet<>(), size)),
        size -> Collections.unmodifiableMap(fill(new HashMap<>(), size)),
        size -> Collections.unmodifiableSortedMap(fill(new TreeMap<>(), size)),
        size -> Collections.unmodifiableNavigableMap(fill(new TreeMap<>(), size)),
        size -> Collections.synchronizedList(fill(new ArrayList<>(), size)),
        size -> Collections.synchronizedSet(fill(new HashSet<>(), size)),
        size -> Collections.synchronizedMap(fill(new HashMap<>(), size)),
        size -> Collections.checkedList(fill(new ArrayList<>(), size), Date.class),
        size -> fill(new Titled(), size),
        size -> fill(new Bounded(), size),
        size -> new Backed(dates(size).toArray()));
  }

  /** Their indexes are random, so only large ones are near their average. */
  public static Stream<Sample> skipLists() {
    return Stream.of(
        sample(() -> fill(new ConcurrentSkipListMap<>(), 5_000)),
        sample(() -> fill(new ConcurrentSkipListSet<>(), 5_000)));
  }

  private static LocalDateTime moment() {
    return LocalDateTime.of(2024, 2, 29, 12, 30, 15, 123_456_789);
  }

  /** Gives them the view that weighing them creates, and charges for. */
  private static Properties iterated(Properties properties) {
    properties.entrySet().forEach(entry -> {});
    return properties;
  }

  private static List<Date> dates(int size) {
    return IntStream.range(0, size).mapToObj(i -> new Date(MILLIS + i)).toList();
  }

  private static <C extends Collection<Date>> C fill(C collection, int size) {
    dates(size).forEach(collection::add);
    return collection;
  }

  private static <M extends Map<Object, Object>> M fill(M map, int size) {
    dates(size).forEach(date -> map.put(date, text(map.size())));
    return map;
  }

  private static final class Titled extends ArrayList<Date> {
    final String title = text(0);

    @Override
    public String toString() {
      return title + super.toString();
    }
  }

  private static final class Bounded extends LinkedHashMap<Object, Object> {
    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
      return size() > 10_000;
    }
  }

  private static final class Backed extends AbstractList<Object> implements Serializable {
    private final Object[] elements;

    Backed(Object[] elements) {
      this.elements = elements;
    }

    @Override
    public Object get(int index) {
      return elements[index];
    }

    @Override
    public int size() {
      return elements.length;
    }
  }
}
