package io.cuckooclock.benchmarks.heap;

import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The kinds of value that are measured. All are serializable, for Ehcache's sake. */
enum Shape {
  BOXES("Boxes", 110),
  LATIN1_STRINGS("Latin-1 strings", 350),
  OTHER_STRINGS("Other strings", 550),
  BYTE_ARRAYS("Byte arrays, 16 B to 256 KB", 27_000),
  ENTITY_ROWS("Entity rows", 450),
  NESTED_RECORDS("Nested records", 900),
  NESTED_MAPS("Nested maps", 3_000),
  CYCLIC_GRAPHS("Cyclic graphs", 1_700),
  LISTS("Lists of strings", 2_300),
  SETS("Sets of UUIDs", 1_600),
  SORTED_MAPS("Sorted maps of times and decimals", 2_300),
  SHARING_ROWS("Entity rows that share a string", 450);

  /** At least this much of the budget is to be in use. */
  private static final double FLOOR = 0.95;

  private static final double FLOOR_WITH_SHARING = 0.80;
  private static final List<String> COUNTRIES = List.of("Switzerland", "Germany", "Austria");

  final String title;

  /** Roughly what an entry takes. It only decides how many writes make a round. */
  final int roughBytes;

  Shape(String title, int roughBytes) {
    this.title = title;
    this.roughBytes = roughBytes;
  }

  double floor() {
    return this == SHARING_ROWS ? FLOOR_WITH_SHARING : FLOOR;
  }

  Object make(Random random) {
    return switch (this) {
      case BOXES -> Long.valueOf(random.nextLong());
      case LATIN1_STRINGS -> text(random, 'a', 400);
      case OTHER_STRINGS -> text(random, 'α', 400);
      case BYTE_ARRAYS -> new byte[(int) Math.pow(2, random.nextDouble(4, 18))];
      case ENTITY_ROWS -> row(random, word(random));
      case NESTED_RECORDS -> order(random);
      case NESTED_MAPS -> document(random, 2);
      case CYCLIC_GRAPHS -> family(random);
      case LISTS -> words(random);
      case SETS -> ids(random);
      case SORTED_MAPS -> prices(random);
      case SHARING_ROWS -> row(random, COUNTRIES.get(random.nextInt(COUNTRIES.size())));
    };
  }

  private static String text(Random random, char first, int longest) {
    return String.valueOf((char) (first + random.nextInt(20))).repeat(random.nextInt(2, longest));
  }

  private static String word(Random random) {
    return text(random, 'a', 24);
  }

  private static BigDecimal price(Random random) {
    return BigDecimal.valueOf(random.nextInt(100_000), 2);
  }

  private static Row row(Random random, String country) {
    return new Row(
        random.nextLong(),
        text(random, 'a', 80),
        country,
        random.nextInt(),
        price(random),
        LocalDate.ofEpochDay(random.nextInt(20_000)),
        new Timestamp(random.nextLong(1L << 41)),
        DayOfWeek.of(random.nextInt(1, 8)));
  }

  private static Order order(Random random) {
    List<Line> lines = new ArrayList<>();
    for (int i = random.nextInt(1, 8); i > 0; i--) {
      lines.add(new Line(word(random), i, price(random)));
    }
    return new Order(id(random), new Customer(word(random), word(random)), lines);
  }

  /** As a JSON parser gives them. */
  private static Map<String, Object> document(Random random, int depth) {
    Map<String, Object> document = depth == 1 ? new HashMap<>() : new LinkedHashMap<>();
    for (int i = random.nextInt(2, 7); i > 0; i--) {
      boolean nests = depth > 0 && random.nextBoolean();
      document.put(word(random), nests ? document(random, depth - 1) : word(random));
    }
    return document;
  }

  private static Relative family(Random random) {
    List<Relative> all = new ArrayList<>(List.of(new Relative(word(random), null)));
    for (int i = random.nextInt(2, 20); i > 0; i--) {
      Relative parent = all.get(random.nextInt(all.size()));
      Relative child = new Relative(word(random), parent);
      parent.children.add(child);
      all.add(child);
    }
    return all.get(0);
  }

  private static List<String> words(Random random) {
    List<String> words = new ArrayList<>();
    for (int i = random.nextInt(70); i > 0; i--) {
      words.add(word(random));
    }
    return words;
  }

  private static Set<UUID> ids(Random random) {
    Set<UUID> ids = new HashSet<>();
    for (int i = random.nextInt(40); i > 0; i--) {
      ids.add(id(random));
    }
    return ids;
  }

  private static UUID id(Random random) {
    return new UUID(random.nextLong(), random.nextLong());
  }

  private static Map<Object, BigDecimal> prices(Random random) {
    Map<Object, BigDecimal> prices = new TreeMap<>();
    for (int i = random.nextInt(25); i > 0; i--) {
      Instant time = Instant.ofEpochMilli(random.nextLong(1L << 41));
      prices.put(time.atOffset(ZoneOffset.UTC), price(random));
    }
    return prices;
  }

  @SuppressWarnings("UnusedVariable") // only weighed and copied
  private static final class Row implements Serializable {
    private static final long serialVersionUID = 1L;

    final Serializable[] columns;

    Row(Serializable... columns) {
      this.columns = columns;
    }
  }

  private record Customer(String name, String city) implements Serializable {}

  private record Line(String article, int quantity, BigDecimal price) implements Serializable {}

  private record Order(UUID id, Customer customer, List<Line> lines) implements Serializable {}

  @SuppressWarnings("UnusedVariable") // only weighed and copied
  private static final class Relative implements Serializable {
    private static final long serialVersionUID = 1L;

    final String name;
    final @Nullable Relative parent;
    final ArrayList<Relative> children = new ArrayList<>();

    Relative(String name, @Nullable Relative parent) {
      this.name = name;
      this.parent = parent;
    }
  }
}
