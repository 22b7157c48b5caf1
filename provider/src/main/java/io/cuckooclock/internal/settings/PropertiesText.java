package io.cuckooclock.internal.settings;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Reads the format of {@link java.util.Properties} as people save and type it.
 *
 * <p>The JDK's reader loses line numbers and duplicates, and knows one encoding. This one also
 * takes {@code export} before a key, a comment after a value, and a cache name with unescaped
 * colons or spaces if {@code =} ends the key.
 */
final class PropertiesText {
  private PropertiesText() {}

  static void read(byte[] content, Source source, Consumer<Assignment> sink) {
    String text = decode(content);
    Iterator<String> lines = text.lines().iterator();
    LogicalLine open = null;
    for (int number = 1; lines.hasNext(); number++) {
      String line = lines.next();
      String trimmed = Text.trim(line);
      if (open != null && !open.goesOnIn(trimmed)) {
        sink.accept(split(open.text.toString(), source, open.number));
        open = null;
      }
      if (open == null && !trimmed.isEmpty() && !isComment(trimmed)) {
        open = new LogicalLine(number);
      }
      if (open != null) {
        open.append(trimmed, line.endsWith("\\"));
      }
    }
    if (open != null) {
      sink.accept(split(open.text.toString(), source, open.number));
    }
  }

  private static boolean isComment(String line) {
    return "#!;".indexOf(line.charAt(0)) >= 0 || line.startsWith("//");
  }

  /**
   * One assignment, joined from its lines without their comments. A backslash never draws in a line
   * that is a setting itself, which would then be lost.
   */
  private static final class LogicalLine {
    private enum Continuation {
      NONE,
      /** The backslash has blanks or a comment after it, or ends a comment in a list. */
      LIKELY,
      CERTAIN
    }

    final int number;
    final StringBuilder text = new StringBuilder();
    private Continuation continuation = Continuation.CERTAIN;
    private char closingQuote;
    private char lastVisible;
    private boolean hasEquals;

    LogicalLine(int number) {
      this.number = number;
    }

    boolean goesOnIn(String line) {
      if (continuation == Continuation.NONE || line.isEmpty() || isSetting(line)) {
        return false;
      }
      return continuation == Continuation.CERTAIN
          || isComment(line)
          || !(hasEquals && line.contains("="));
    }

    void append(String line, boolean endsInBackslash) {
      boolean skipped = continuation == Continuation.LIKELY && isComment(line);
      int comment = skipped ? 0 : startOfComment(line);
      if (comment == 0) {
        continuation = Continuation.LIKELY;
        return;
      }
      String content = Text.trim(line.substring(0, comment));
      if (continues(content)) {
        text.append(content, 0, content.length() - 1);
        boolean last = endsInBackslash && comment == line.length();
        continuation = last ? Continuation.CERTAIN : Continuation.LIKELY;
      } else {
        text.append(line, 0, comment);
        boolean unfinished = lastVisible == ',' || lastVisible == '=';
        continuation = unfinished && continues(line) ? Continuation.LIKELY : Continuation.NONE;
      }
    }

    /** A comment starts at a {@code #} that follows a space and stands outside quotes. */
    private int startOfComment(String line) {
      if (closingQuote == 0 && line.startsWith("# ")) {
        return 0; // the space before it may have been its indentation
      }
      for (int i = text.isEmpty() ? 1 : 0; i < line.length(); i++) {
        char previous = i == 0 ? text.charAt(text.length() - 1) : line.charAt(i - 1);
        char current = line.charAt(i);
        if (current == '\\') {
          i++;
        } else if (closingQuote != 0) {
          closingQuote = current == closingQuote ? 0 : closingQuote;
        } else if (current == '#' && Text.isBlank(previous)) {
          return i;
        } else if (!Character.isLetterOrDigit(previous)) {
          closingQuote = Text.closingQuote(current);
        }
        hasEquals |= current == '=';
        lastVisible = Text.isBlank(current) ? lastVisible : current;
      }
      return line.length();
    }
  }

  private static boolean isSetting(String text) {
    String line = withoutExport(text);
    int end = endOfKey(line);
    String key = Text.unquote(line.substring(0, end));
    return end < line.length()
        && key.startsWith(Key.PREFIX)
        && (line.contains("=")
            || Key.ofManager(key.substring(Key.PREFIX.length())) != null
            || Key.isOfACache(key));
  }

  static String decode(byte[] content) {
    if (content.length >= 2) {
      // Without a byte order mark, the first character still shows UTF-16 by its zero half.
      int start = Short.toUnsignedInt(ByteBuffer.wrap(content).getShort());
      if (start == 0xFEFF || content[0] == 0) {
        return new String(content, StandardCharsets.UTF_16BE);
      }
      if (start == 0xFFFE || content[1] == 0) {
        return new String(content, StandardCharsets.UTF_16LE);
      }
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException notUtf8) {
      // It agrees with ISO-8859-1 on all printable characters.
      return new String(content, Charset.forName("windows-1252"));
    }
  }

  private static boolean continues(String line) {
    int backslashes = 0;
    while (backslashes < line.length() && line.charAt(line.length() - 1 - backslashes) == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 1;
  }

  private static String withoutExport(String line) {
    return line.startsWith("export ") || line.startsWith("export\t")
        ? Text.trim(line.substring("export".length()))
        : line;
  }

  private static Assignment split(String text, Source source, int number) {
    String line = withoutExport(text);
    int end = endOfKey(line);
    String value = Text.trim(line.substring(end));
    if (value.startsWith("=") || value.startsWith(":")) {
      value = value.substring(1);
    }
    Assignment escaped = new Assignment(source, number, Text.trim(line.substring(0, end)), value);
    return new Assignment(
        source, number, Text.unquote(unescape(escaped.key(), escaped)), unescape(value, escaped));
  }

  private static int endOfKey(String line) {
    int firstSeparator = line.length();
    for (int i = 0; i < line.length(); i++) {
      char current = line.charAt(i);
      if (current == '\\') {
        i++;
      } else if (firstSeparator < i && line.startsWith("://", i)) {
        break; // A URI is a value, and its "=" may be part of a password.
      } else if (current == '=') {
        return line.startsWith(Key.CACHE_PREFIX) ? i : Math.min(i, firstSeparator);
      } else if (current == ':' || Text.isBlank(current)) {
        firstSeparator = Math.min(i, firstSeparator);
      }
    }
    return firstSeparator;
  }

  private static String unescape(String text, Assignment where) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char current = text.charAt(i);
      if (current != '\\' || i + 1 == text.length()) {
        plain.append(current);
        continue;
      }
      char escaped = text.charAt(++i);
      if (escaped == 'u') {
        plain.append(codeUnit(text, i + 1, where));
        i += 4;
      } else {
        int control = "tnrf".indexOf(escaped);
        plain.append(control < 0 ? escaped : "\t\n\r\f".charAt(control));
      }
    }
    return plain.toString();
  }

  private static char codeUnit(String text, int start, Assignment where) {
    for (int i = start; i < start + 4; i++) {
      if (i >= text.length() || !HexFormat.isHexDigit(text.charAt(i))) {
        throw where.error(
            Text.quote(where.key())
                + ": \\u needs four hexadecimal digits; write a backslash as \\\\");
      }
    }
    return (char) HexFormat.fromHexDigits(text, start, start + 4);
  }
}
