package io.cuckooclock.internal.settings;

import java.util.Collection;
import java.util.Locale;

/** Users' text on its way in from a settings file, and on its way out into a message. */
public final class Text {
  private static final int MAX_QUOTED = 200;
  private static final int MAX_COMPARED = 80;
  private static final String OPENING_QUOTES = "\"'“‘„";
  private static final String CLOSING_QUOTES = "\"'”’“";

  private Text() {}

  /**
   * Returns the text in double quotes, fit for a one-line message: whatever would break the line or
   * cannot be seen is escaped, a long text loses its middle, and a URI loses its credentials.
   */
  public static String quote(String text) {
    String shown = withoutCredentials(text);
    if (shown.length() > MAX_QUOTED) {
      int half = MAX_QUOTED / 2;
      shown = shown.substring(0, half) + "..." + shown.substring(shown.length() - half);
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < shown.length(); i = shown.offsetByCodePoints(i, 1)) {
      appendEscaped(quoted, shown.codePointAt(i));
    }
    return quoted.append('"').toString();
  }

  private static String withoutCredentials(String text) {
    int slashes = text.indexOf("://");
    if (slashes < 0) {
      return text;
    }
    int authority = slashes + "://".length();
    int at = text.lastIndexOf('@');
    String shown =
        at < authority ? text : text.substring(0, authority) + "***" + text.substring(at);
    int query = shown.indexOf('?', authority);
    return query < 0 ? shown : shown.substring(0, query) + "?***";
  }

  private static void appendEscaped(StringBuilder out, int codePoint) {
    switch (codePoint) {
      case '"', '\\' -> out.append('\\').append((char) codePoint);
      case '\n' -> out.append("\\n");
      case '\r' -> out.append("\\r");
      case '\t' -> out.append("\\t");
      default -> {
        if (codePoint == ' ' || isVisible(codePoint)) {
          out.appendCodePoint(codePoint);
        } else {
          for (char unit : Character.toChars(codePoint)) {
            out.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
          }
        }
      }
    }
  }

  private static boolean isVisible(int codePoint) {
    return !isBlank(codePoint) && Character.getType(codePoint) != Character.SURROGATE;
  }

  /** Whether an editor shows nothing for it: spaces of any width, controls, a stray BOM. */
  static boolean isBlank(int codePoint) {
    return Character.isSpaceChar(codePoint)
        || Character.isISOControl(codePoint)
        || Character.getType(codePoint) == Character.FORMAT;
  }

  static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Returns the quote that would close the given one, or 0 if it opens nothing. */
  static char closingQuote(char opening) {
    int kind = OPENING_QUOTES.indexOf(opening);
    return kind < 0 ? 0 : CLOSING_QUOTES.charAt(kind);
  }

  /** Trims the text, and takes off one pair of quotes that encloses all of it. */
  static String unquote(String text) {
    String trimmed = trim(text);
    int last = trimmed.length() - 1;
    boolean enclosed = last > 0 && trimmed.indexOf(closingQuote(trimmed.charAt(0)), 1) == last;
    return enclosed ? trim(trimmed.substring(1, last)) : trimmed;
  }

  /** Returns the candidate that the fewest edits turn the text into; of equals, the first. */
  static String nearest(String text, Collection<String> candidates) {
    String nearest = "";
    int fewest = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      int edits = editsBetween(text, candidate);
      if (edits < fewest) {
        fewest = edits;
        nearest = candidate;
      }
    }
    return nearest;
  }

  /** Levenshtein's distance, ignoring case, between the texts' ends. */
  static int editsBetween(String first, String second) {
    String from = comparedPart(first);
    String to = comparedPart(second);
    int[] edits = new int[to.length() + 1];
    for (int j = 0; j < edits.length; j++) {
      edits[j] = j;
    }
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = edits[0];
      edits[0] = i;
      for (int j = 1; j < edits.length; j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = edits[j];
        edits[j] = Math.min(replaced, 1 + Math.min(edits[j], edits[j - 1]));
      }
    }
    return edits[to.length()];
  }

  private static String comparedPart(String text) {
    return text.substring(Math.max(0, text.length() - MAX_COMPARED)).toLowerCase(Locale.ROOT);
  }
}
