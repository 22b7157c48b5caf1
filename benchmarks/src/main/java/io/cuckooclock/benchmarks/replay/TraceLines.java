package io.cuckooclock.benchmarks.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The numbered lines of a trace file. Compression and encoding are told from the first bytes. */
final class TraceLines {
  static final int MAX_LENGTH = 8192;

  private static final int XZ_MEMORY_KIB = 256 * 1024;
  private static final int EXCERPT_LENGTH = 60;

  private final Path file;
  private final Charset charset;
  private final Reader text;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int limit;
  private boolean afterCarriageReturn;
  private long number;

  /** Reads the file's content, which the caller closes. */
  TraceLines(Path file, InputStream content) throws IOException {
    this.file = file;
    InputStream bytes = new BufferedInputStream(decompressed(new BufferedInputStream(content)));
    if (startsWith(bytes, 0xef, 0xbb, 0xbf)) {
      bytes.skipNBytes(3);
    }
    // Keys are only compared, and Latin-1 keeps any two apart whatever their real encoding.
    charset = startsWith(bytes, 0xff, 0xfe) || startsWith(bytes, 0xfe, 0xff) ? UTF_16 : ISO_8859_1;
    text = new InputStreamReader(bytes, charset);
  }

  /** Unlike {@code BufferedReader}, gives up on an endless line before it fills the heap. */
  @Nullable String next() throws IOException {
    number++;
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
        throw bad("this is not text; a trace is text, either plain or in gzip or xz");
      }
      if (line.length() == MAX_LENGTH) {
        throw bad("longer than " + MAX_LENGTH + " characters; write one key a line");
      }
      line.append((char) next);
    }
    return line.isEmpty() ? null : line.toString();
  }

  /** Returns the number of the line last read, counted from 1. */
  long number() {
    return number;
  }

  /** Returns the error for the line last read. */
  IllegalArgumentException bad(String problem) {
    return new IllegalArgumentException(file + ", line " + number + ": " + problem);
  }

  /** Quotes the start of some of the file's text, for a message. */
  String excerpt(String part) {
    String start =
        part.length() > EXCERPT_LENGTH ? part.substring(0, EXCERPT_LENGTH) + "..." : part;
    String decoded = charset.equals(UTF_16) ? start : new String(start.getBytes(ISO_8859_1), UTF_8);
    return '"' + decoded.replaceAll("\\p{Cc}", " ") + '"';
  }

  private int nextChar() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, text.read(buffer));
    }
    return limit == 0 ? -1 : buffer[position++];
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
}
