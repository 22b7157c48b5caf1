package io.cuckooclock.corpus;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Contents for the samples. Every string is a new one, as it would be from a database. */
@SuppressWarnings("JavaUtilDate")
final class Data {
  private Data() {}

  /** Has neither {@code equals} nor {@code hashCode}, so its copy has another hash. */
  static final class Token implements java.io.Serializable {
    private static final long serialVersionUID = 1L;

    int uses;
  }

  static String text(int number) {
    return "text " + number;
  }

  static List<String> texts(int number) {
    return texts(number, 20);
  }

  static List<String> texts(int number, int count) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      texts.add(number + " item " + i);
    }
    return texts;
  }

  static Map<String, String> pairs(int number) {
    return pairs(number, 20);
  }

  static Map<String, String> pairs(int number, int count) {
    Map<String, String> pairs = new LinkedHashMap<>();
    texts(number, count).forEach(key -> pairs.put(key, "of " + key));
    return pairs;
  }

  static List<Date> dates(int number) {
    return new ArrayList<>(List.of(new Date(number), new Date(number + 1_000L)));
  }

  static List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      tokens.add(new Token());
    }
    return tokens;
  }

  static void age(Date date) {
    date.setTime(date.getTime() + 86_400_000);
  }

  /** For a collection whose order is not promised. */
  static List<String> sorted(Iterable<?> elements) {
    List<String> sorted = new ArrayList<>();
    elements.forEach(element -> sorted.add(String.valueOf(element)));
    sorted.sort(null);
    return sorted;
  }

  static List<String> sorted(Map<?, ?> map) {
    return sorted((Collection<?>) map.entrySet());
  }

  static String json(int number) {
    return """
        {"id":%d,"name":"customer %d","active":true,"balance":12345678901234567.89,"note":null,
         "address":{"street":"street %d","city":"city %d","zip":8001},
         "tags":["a%d","b%d"],"orders":[{"id":9000000000,"total":1.50},{"id":2,"total":20.00}]}"""
        .formatted(number, number, number, number, number, number);
  }
}
