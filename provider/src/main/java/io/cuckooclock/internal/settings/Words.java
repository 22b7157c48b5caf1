package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Reads flags, choices and names. Each method throws an {@link IllegalArgumentException} whose
 * message says how to write the value.
 */
final class Words {
  static final int MAX_NAMES = 10_000;
  private static final int MAX_CHANNEL_LENGTH = 200;

  private Words() {}

  static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new IllegalArgumentException("write true or false");
    };
  }

  static <E extends Enum<E>> E choice(String text, Class<E> type) {
    String word = text.toLowerCase(Locale.ROOT).replace('_', '-').replace(' ', '-');
    List<String> words = new ArrayList<>();
    for (E choice : type.getEnumConstants()) {
      if (wordFor(choice).equals(word)) {
        return choice;
      }
      words.add(wordFor(choice));
    }
    throw new IllegalArgumentException(
        "it must be one of "
            + String.join(", ", words)
            + "; did you mean "
            + Text.quote(Text.nearest(word, words))
            + "?");
  }

  static String wordFor(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Reads a list with commas, which may stand in brackets and have each name in quotes. */
  static Set<String> list(String text) {
    boolean bracketed = text.startsWith("[") && text.endsWith("]");
    Set<String> names = new LinkedHashSet<>();
    for (String part : (bracketed ? text.substring(1, text.length() - 1) : text).split(",", -1)) {
      names.add(Text.unquote(part));
    }
    names.remove("");
    return names;
  }

  static List<String> names(String text) {
    Set<String> names = list(text);
    if (names.stream().anyMatch(name -> name.contains("*")) || names.size() > MAX_NAMES) {
      throw new IllegalArgumentException(
          "list at most "
              + MAX_NAMES
              + " caches, each by its name and not by a pattern, or set \"cuckooclock.create-on-demand\" to true");
    }
    return List.copyOf(names);
  }

  /** An empty text stands for no server. The transport judges all but the URI's outline. */
  static String serverUri(String text) {
    if (!text.isEmpty() && !text.matches("[A-Za-z][A-Za-z0-9+.-]*://\\S+")) {
      throw new IllegalArgumentException(
          "write a URI without spaces, such as redis://localhost:6379");
    }
    return text;
  }

  static String channel(String text) {
    if (text.isEmpty() || text.length() > MAX_CHANNEL_LENGTH) {
      throw new IllegalArgumentException(
          "write a name of 1 to " + MAX_CHANNEL_LENGTH + " characters");
    }
    return text;
  }
}
