package io.cuckooclock.internal.settings;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.function.Consumer;
import javax.cache.CacheException;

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
    if (Text.trim(text).startsWith("<")) {
      throw new CacheException(
          source.label()
              + " is XML, perhaps another provider's configuration. CuckooClock reads a properties"
              + " file with lines such as \"cuckooclock.budget = 64MB\": point the URI at one, or leave the URI out");
    }
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String part = Text.trim(lines.next());
      int first = ++number;
      if (part.isEmpty() || "#!;".indexOf(part.charAt(0)) >= 0 || part.startsWith("//")) {
        continue;
      }
      StringBuilder line = new StringBuilder();
      while (continues(part)) {
        line.append(part, 0, part.length() - 1);
        part = lines.hasNext() ? Text.trim(lines.next()) : "";
        number++;
      }
      sink.accept(split(line.append(part).toString(), source, first));
    }
  }

  private static String decode(byte[] content) {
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

  private static Assignment split(String text, Source source, int number) {
    String line = withoutComment(text);
    if (line.startsWith("export ") || line.startsWith("export\t")) {
      line = Text.trim(line.substring("export".length()));
    }
    int end = endOfKey(line);
    String value = Text.trim(line.substring(end));
    if (value.startsWith("=") || value.startsWith(":")) {
      value = value.substring(1);
    }
    Assignment escaped = new Assignment(source, number, Text.trim(line.substring(0, end)), value);
    return new Assignment(
        source, number, Text.unquote(unescape(escaped.key(), escaped)), unescape(value, escaped));
  }

  /** A comment starts at a {@code #} that follows a space and stands outside quotes. */
  private static String withoutComment(String line) {
    char closing = 0;
    for (int i = 1; i < line.length(); i++) {
      char previous = line.charAt(i - 1);
      char current = line.charAt(i);
      if (current == '\\') {
        i++;
      } else if (closing != 0) {
        closing = current == closing ? 0 : closing;
      } else if (current == '#' && Text.isBlank(previous)) {
        return line.substring(0, i);
      } else if (!Character.isLetterOrDigit(previous)) {
        closing = Text.closingQuote(current);
      }
    }
    return line;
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
