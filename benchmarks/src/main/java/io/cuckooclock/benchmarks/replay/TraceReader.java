package io.cuckooclock.benchmarks.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/**
 * Reads a trace: a key a line and, after a space, tab, comma or semicolon, an optional size in
 * bytes. A key that holds one of those is quoted as in CSV. Blank lines, lines that start with
 * {@code #} and a header are skipped. Compression and encoding are told from the first bytes.
 */
final class TraceReader {
  static final int MAX_LINE_LENGTH = 8192;
  static final int MAX_REQUESTS = 100_000_000;

  private static final int XZ_MEMORY_KIB = 256 * 1024;
  private static final int EXCERPT_LENGTH = 60;
  private static final Set<String> KEY_HEADINGS = Set.of("key", "keys", "id", "url");
  private static final Set<String> SIZE_HEADINGS = Set.of("size", "bytes", "weight", "length");

  private static final Pattern DELIMITED = Pattern.compile("[^\\s\"]+ ?[,;\\t].*");

  /** A data frame writes "1200.0". Three zeros may be a group of thousands, and are refused. */
  private static final Pattern SIZE = Pattern.compile("(\\d{1,10})(?:\\.00?)?");

  private final Path file;
  private final Charset charset;
  private final Reader text;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int limit;
  private boolean afterCarriageReturn;
  private long lineNumber;

  /** Set once a line has shown another separator: from there on, spaces may be part of a key. */
  private boolean delimited;

  private TraceReader(Path file, InputStream bytes) throws IOException {
    this.file = file;
    if (startsWith(bytes, 0xef, 0xbb, 0xbf)) {
      bytes.skipNBytes(3);
    }
    // Keys are only compared, and Latin-1 keeps any two apart whatever their real encoding.
    charset = startsWith(bytes, 0xff, 0xfe) || startsWith(bytes, 0xfe, 0xff) ? UTF_16 : ISO_8859_1;
    text = new InputStreamReader(bytes, charset);
  }

  /** Reads no more than the first so many requests. */
  static Trace read(Path file, int requests) throws IOException {
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
        InputStream bytes = new BufferedInputStream(decompressed(raw))) {
      return new TraceReader(file, bytes).readRequests(requests);
    } catch (IOException e) {
      String cause = e instanceof EOFException ? "it ends too early" : e.getMessage();
      throw new IOException(file + " cannot be read: " + cause, e);
    }
  }

  private static InputStream decompressed(InputStream raw) throws IOException {
    if (startsWith(raw, 0x1f, 0x8b)) {
      return new GZIPInputStream(raw);
    }
    return startsWith(raw, 0xfd, '7', 'z', 'X', 'Z') ? new XZInputStream(raw, XZ_MEMORY_KIB) : raw;
  }

  private static boolean startsWith(InputStream bytes, int... magic) throws IOException {
    bytes.mark(magic.length);
    boolean matches = true;
    for (int expected : magic) {
      matches &= bytes.read() == expected;
    }
    bytes.reset();
    return matches;
  }

  private Trace readRequests(int requests) throws IOException {
    String name = file.getFileName().toString().replaceFirst("(?<=.)(\\.(txt|csv|gz|xz))+$", "");
    var trace = new Trace.Builder(name);
    for (String line; trace.length() < requests && (line = nextLine()) != null; ) {
      List<String> fields = fields(line);
      delimited |= trace.length() == 0 && fields.size() == 2 && DELIMITED.matcher(line).matches();
      if (fields.isEmpty() || (trace.length() == 0 && isHeader(fields))) {
        continue;
      }
      if (fields.size() > 2 || fields.get(0).isEmpty()) {
        throw badLine(
            "expected a key and an optional size, but found "
                + excerpt(line)
                + "; quote a key that holds spaces or commas, and start a comment with #");
      }
      if (trace.length() == MAX_REQUESTS) {
        throw badLine("more than " + MAX_REQUESTS + " requests; take fewer with --requests");
      }
      trace.add(
          fields.get(0), fields.size() == 1 ? Trace.NO_SIZE : size(fields.get(1)), lineNumber);
    }
    if (trace.length() == 0) {
      throw new IllegalArgumentException(file + " holds no requests; write one key a line");
    }
    return trace.build();
  }

  /** Unlike {@code BufferedReader}, gives up on an endless line before it fills the heap. */
  private @Nullable String nextLine() throws IOException {
    lineNumber++;
    var line = new StringBuilder();
    for (int next; (next = nextChar()) >= 0; ) {
      boolean endsCrLf = next == '\n' && afterCarriageReturn;
      afterCarriageReturn = next == '\r';
      if (endsCrLf) {
        continue;
      }
      if (next == '\n' || next == '\r') {
        return line.toString();
      }
      if (next < ' ' && next != '\t') {
        throw badLine("this is not text; a trace is text, either plain or in gzip or xz");
      }
      if (line.length() == MAX_LINE_LENGTH) {
        throw badLine("longer than " + MAX_LINE_LENGTH + " characters; write one key a line");
      }
      line.append((char) next);
    }
    return line.isEmpty() ? null : line.toString();
  }

  private int nextChar() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, text.read(buffer));
    }
    return limit == 0 ? -1 : buffer[position++];
  }

  /** Splits a line, dropping the empty fields that a spreadsheet leaves at its end. */
  private List<String> fields(String line) {
    var fields = new ArrayList<String>(2);
    int at = skipBlanks(line, 0);
    if (line.startsWith("#", at)) {
      return fields;
    }
    while (at < line.length()) {
      var field = new StringBuilder();
      at = line.charAt(at) == '"' ? readQuoted(line, at, field) : readBare(line, at, field);
      fields.add(field.toString());
      at = skipBlanks(line, at);
      if (at < line.length() && isSeparator(line.charAt(at))) {
        at = skipBlanks(line, at + 1);
      }
    }
    while (!fields.isEmpty() && fields.get(fields.size() - 1).isEmpty()) {
      fields.remove(fields.size() - 1);
    }
    return fields;
  }

  private int readBare(String line, int start, StringBuilder field) {
    int at = start;
    while (at < line.length() && !isSeparator(line.charAt(at))) {
      field.append(line.charAt(at++));
    }
    while (!field.isEmpty() && field.charAt(field.length() - 1) == ' ') {
      field.setLength(field.length() - 1);
    }
    return at;
  }

  private int readQuoted(String line, int start, StringBuilder field) {
    for (int at = start + 1; at < line.length(); at++) {
      if (line.charAt(at) == '"' && !line.startsWith("\"", ++at)) {
        return at;
      }
      field.append(line.charAt(at));
    }
    throw badLine("the quotation mark in " + excerpt(line) + " is not closed");
  }

  private static int skipBlanks(String line, int start) {
    int at = start;
    while (at < line.length() && line.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  private boolean isSeparator(char character) {
    return (character == ' ' && !delimited)
        || character == '\t'
        || character == ','
        || character == ';';
  }

  private static boolean isHeader(List<String> fields) {
    String last = fields.get(fields.size() - 1).toLowerCase(Locale.ROOT);
    return fields.size() <= 2 && (fields.size() == 1 ? KEY_HEADINGS : SIZE_HEADINGS).contains(last);
  }

  private int size(String field) {
    Matcher digits = SIZE.matcher(field);
    if (digits.matches()) {
      long size = Long.parseLong(digits.group(1));
      if (size <= Integer.MAX_VALUE) {
        return (int) size;
      }
    }
    throw badLine(
        "the size %s is not a whole number of bytes from 0 to %s; quote a key that holds spaces"
            .formatted(excerpt(field), Integer.MAX_VALUE));
  }

  private String excerpt(String line) {
    String start =
        line.length() > EXCERPT_LENGTH ? line.substring(0, EXCERPT_LENGTH) + "..." : line;
    String decoded = charset.equals(UTF_16) ? start : new String(start.getBytes(ISO_8859_1), UTF_8);
    return '"' + decoded.replaceAll("\\p{Cc}", " ") + '"';
  }

  private IllegalArgumentException badLine(String problem) {
    return new IllegalArgumentException(file + ", line " + lineNumber + ": " + problem);
  }
}
