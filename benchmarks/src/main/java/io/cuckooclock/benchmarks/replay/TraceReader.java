package io.cuckooclock.benchmarks.replay;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * Reads a trace: a key a line and an optional size in bytes, or else on every line a cache, a key,
 * a size and the cost of a miss in microseconds. Blank lines, lines that start with {@code #} and a
 * header are skipped.
 *
 * <p>The first line that has a tab, comma, semicolon or space decides the file's one separator. A
 * key may hold any of the others, and is quoted as in CSV if it holds that one.
 */
final class TraceReader {
  private static final int MAX_REQUESTS = 100_000_000;
  private static final int MAX_CACHES = 200;
  private static final String ADVICE =
      "; quote a key that holds the separator, and start a title or comment with #";

  /** A comment, a blank line, or a spreadsheet's empty row or note of its separator. */
  private static final Pattern SKIPPED = Pattern.compile("(?s)\"?#.*|[\\s,;\"]*|sep=[,;]?");

  private static final Pattern KEY_HEADING = Pattern.compile("(?i)(\\w+_)?(keys?|id|url)");

  /** Not a heading that names another unit, whose sizes would be taken for bytes. */
  private static final Pattern SIZE_HEADING =
      Pattern.compile("(?i)(?!.*([kmg]i?b|kilo|mega|bits))\\D*(size|bytes|weight|length)\\D*");

  /** Not one that names another unit either. */
  private static final Pattern COST_HEADING =
      Pattern.compile("(?i)(miss[ _-]?)?(cost|time)?[ _(-]*(us|µs|micros|microseconds)?\\)?");

  /** A data frame writes "1200.0". Three zeros may be a group of thousands, and are refused. */
  private static final Pattern SIZE = Pattern.compile("(\\d{1,10})(?:[.,]00?)?");

  /** The comma of "a 1,200" may group digits, so it is not taken for the separator. */
  private static final Pattern SPACED_NUMBER = Pattern.compile("[^\\s,;]+ +\\d{1,3}(,\\d{3})+");

  private final TraceLines lines;

  /** Empty until a line has shown one. */
  private String separator = "";

  private TraceReader(TraceLines lines) {
    this.lines = lines;
  }

  /** Reads no more than the first so many requests. */
  static Trace read(Path file, int requests) throws IOException {
    String name = file.getFileName().toString().replaceFirst("(?<=.)(\\.(txt|[ct]sv|gz|xz))+$", "");
    var trace = new Trace.Builder(name);
    // The stream of Files.newInputStream seeks, which a pipe cannot.
    try (InputStream content = new FileInputStream(file.toFile())) {
      new TraceReader(new TraceLines(file, content)).readInto(trace, requests);
    } catch (IOException e) {
      String cause = e instanceof EOFException ? "it ends too early" : e.getMessage();
      throw new IOException(file + " cannot be read: " + cause, e);
    }
    if (trace.length() == 0) {
      throw new IllegalArgumentException(file + " holds no requests; write one key a line");
    }
    return trace.build();
  }

  private void readInto(Trace.Builder trace, int requests) throws IOException {
    for (String next; trace.length() < requests && (next = lines.next()) != null; ) {
      String line = next.strip();
      if (SKIPPED.matcher(line).matches()) {
        continue;
      }
      if (separator.isEmpty()) {
        separator = separatorOf(line);
      }
      List<String> fields = fields(line);
      if (trace.caches() > 0 || (trace.length() == 0 && fields.size() == 4)) {
        addOfSeveralCaches(trace, fields, line);
        continue;
      }
      if (fields.isEmpty() || fields.size() > 2 || fields.get(0).isEmpty()) {
        throw lines.bad(
            "expected a key and an optional size, but found " + lines.excerpt(line) + ADVICE);
      }
      if (trace.length() == 0 && isHeader(fields)) {
        continue;
      }
      requireRoom(trace);
      int size = fields.size() == 1 ? Trace.NO_SIZE : size(fields.get(1));
      trace.add(fields.get(0), size, lines.number());
    }
  }

  private void addOfSeveralCaches(Trace.Builder trace, List<String> fields, String line) {
    if (fields.size() != 4 || fields.get(0).isEmpty() || fields.get(1).isEmpty()) {
      throw lines.bad(
          "expected a cache, a key, a size and a cost, but found " + lines.excerpt(line) + ADVICE);
    }
    if (trace.length() == 0
        && SIZE_HEADING.matcher(fields.get(2)).matches()
        && COST_HEADING.matcher(fields.get(3)).matches()) {
      return;
    }
    requireRoom(trace);
    trace.add(
        fields.get(0),
        fields.get(1),
        size(fields.get(2)),
        whole(fields.get(3), "cost", "microseconds"),
        lines.number());
    if (trace.caches() > MAX_CACHES) {
      throw lines.bad("more than " + MAX_CACHES + " caches; a line is the cache, and then the key");
    }
  }

  private void requireRoom(Trace.Builder trace) {
    if (trace.length() == MAX_REQUESTS) {
      throw lines.bad("more than " + MAX_REQUESTS + " requests; take fewer with --requests");
    }
  }

  private static String separatorOf(String line) {
    String bare = line.indexOf('"') < 0 ? line : line.replaceAll("\"[^\"]*\"", "quoted");
    if (bare.contains("\t")) {
      return "\t";
    }
    if (bare.contains(";") && bare.contains(",")) {
      // Either is in the key, unless the comma is a size's decimal mark.
      boolean commaIsLast = bare.lastIndexOf(',') > bare.lastIndexOf(';');
      return commaIsLast && !bare.matches("(?s).*; *\\d+,\\d+") ? "," : ";";
    }
    if (bare.contains(";")) {
      return ";";
    }
    if (bare.contains(",") && !SPACED_NUMBER.matcher(bare).matches()) {
      return ",";
    }
    return bare.contains(" ") ? " " : "";
  }

  /** Drops the empty fields that align columns, or that a spreadsheet leaves at the end. */
  private List<String> fields(String line) {
    String delimiter = separator.isEmpty() ? " " : separator;
    String text = delimiter.equals(" ") ? line.replace('\t', ' ') : line;
    var fields = new ArrayList<String>(2);
    for (String field : text.contains("\"") ? csv(text, delimiter) : text.split(delimiter, -1)) {
      if (!field.isBlank() || !delimiter.isBlank()) {
        fields.add(field.strip());
      }
    }
    while (!fields.isEmpty() && fields.get(fields.size() - 1).isEmpty()) {
      fields.remove(fields.size() - 1);
    }
    return fields;
  }

  /** A parser for each line, so that an open quotation cannot swallow the next. */
  private String[] csv(String line, String delimiter) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    try (CSVParser parser = CSVParser.parse(line, format)) {
      return parser.iterator().next().values();
    } catch (IOException | UncheckedIOException e) {
      throw lines.bad("the quotation marks in " + lines.excerpt(line) + " do not enclose a field");
    }
  }

  private static boolean isHeader(List<String> fields) {
    return fields.size() == 1
        ? KEY_HEADING.matcher(fields.get(0)).matches()
        : SIZE_HEADING.matcher(fields.get(1)).matches();
  }

  private int size(String field) {
    return whole(field, "size", "bytes");
  }

  private int whole(String field, String what, String unit) {
    Matcher digits = SIZE.matcher(field);
    if (digits.matches()) {
      long size = Long.parseLong(digits.group(1));
      if (size <= Integer.MAX_VALUE) {
        return (int) size;
      }
    }
    throw lines.bad(
        "the %s %s is not a whole number of %s from 0 to %s%s"
            .formatted(what, lines.excerpt(field), unit, Integer.MAX_VALUE, ADVICE));
  }
}
